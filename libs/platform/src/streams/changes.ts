import { Batcher } from '@hookyard/async';
import type { Bus } from '@hookyard/bus';
import type { OutgoingRecord } from '@hookyard/contracts';
import {
  type ChangedStream,
  type Database,
  lock,
  type NamedStream,
  publishAgain,
  relayChanges,
  resealStream,
  type Sql,
  streamsSealedWith,
} from '@hookyard/store';
import { Inject } from '@nestjs/common';
import type { Caller } from '../access/caller.js';
import { Worker } from '../process/worker.js';
import { Vault } from '../secrets/vault.js';
import { openableStreams } from './openable-streams.js';

/**
 * How often unpublished changes are looked for. A request leaves one if it fails after its commit and before Kafka has
 * the change.
 */
const SWEEP_MS = 5000;

/** Commits changes to a service's event store, publishes them, and waits until this process's view has them. */
export abstract class StreamChanges extends Worker {
  @Inject(Vault) protected readonly vault!: Vault;
  private readonly relay = new Batcher<null>(() =>
    relayChanges(this.database, this.database.schema, (streams) =>
      this.bus.publish(streams.flatMap((stream) => this.recordsOf(stream))),
    ),
  );

  /** Whether some secrets may still be encrypted under one of HOOKYARD_OTHER_ENCRYPTION_KEYS. */
  private needsResealing = false;

  /** The latest record that this process's view has of each stream, by its key. */
  protected abstract readonly announced: ReadonlyMap<string, { version: number }>;

  constructor(
    protected readonly database: Database,
    private readonly bus: Bus,
  ) {
    super();
  }

  protected abstract recordsOf(stream: ChangedStream): OutgoingRecord[];

  protected abstract keyOf(stream: NamedStream): string;

  /** Resolves once this process's view has what was published. */
  protected abstract seen(): Promise<void>;

  /** Resolves once what was published may be answered. */
  protected inForce(): Promise<void> {
    return this.seen();
  }

  override async onModuleInit(): Promise<void> {
    await this.reconcile();
    this.needsResealing = this.vault.otherKeyIds.length > 0;
    await super.onModuleInit();
  }

  /**
   * Runs `work` under the account's lock, so that rules which span several of its aggregates hold, and then publishes
   * the changes.
   */
  async commit<Result>(account: string | null, work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const result = await this.locked(account, work);
    // A request that changed nothing waits too, because it may repeat one whose change has only just been published.
    await this.relay.add(null);
    await this.inForce();
    return result;
  }

  /** The same for a request that may be a repeat. `Caller.once` says what `work` must return. */
  commitOnce<Result>(
    caller: Caller,
    account: string | null,
    work: (sql: Sql) => Promise<Result>,
  ): Promise<Result> {
    return this.commit(account, (sql) => caller.once(sql, () => work(sql)));
  }

  protected async turn(): Promise<number> {
    await this.relay.add(null);
    if (this.needsResealing) {
      await this.reseal();
      this.needsResealing = false;
      this.log.info(`Every secret of ${this.database.schema} is encrypted with HOOKYARD_ENCRYPTION_KEY.`);
    }
    return SWEEP_MS;
  }

  /** Moves what is encrypted under another key to the current one. */
  protected async reseal(): Promise<void> {
    const { database, vault } = this;
    for (const { seq, account, id } of await streamsSealedWith(database, database.schema, vault.otherKeyIds))
      await this.locked(account, (sql) =>
        resealStream(sql, database.schema, seq, (sealed) => vault.reseal({ id, sealed })),
      );
    await this.publish();
  }

  private locked<Result>(account: string | null, work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.database.shareOf(account ?? '').transaction(async (sql) => {
      await lock(sql, `${this.database.schema}.${account ?? ''}`);
      return work(sql);
    });
  }

  private async publish(): Promise<void> {
    await this.relay.add(null);
    await this.seen();
  }

  /** Publishes again what the topic lacks, as a new Kafka does. */
  private async reconcile(): Promise<void> {
    const { database } = this;
    // The view is read after the store, so that a change which another process makes meanwhile does not seem to be missing.
    const stored = await openableStreams(database, this.vault);
    await this.seen();
    const lost = stored.filter(
      (stream) => stream.published > (this.announced.get(this.keyOf(stream))?.version ?? 0),
    );
    await publishAgain(
      database,
      database.schema,
      lost.map(({ seq }) => seq),
    );
    await this.publish();
  }
}
