import { Batcher, type Bus } from '@hookyard/bus';
import type { OutgoingRecord } from '@hookyard/contracts';
import { type ChangedStream, type Database, lock, relayChanges, type Sql } from '@hookyard/store';
import { Worker } from '../process/worker.js';

/** How soon a change is published whose own request died between Postgres and Kafka. */
const SWEEP_MS = 5000;

/** Commits changes to a service's event store, and answers once they are in force. */
export abstract class StreamChanges extends Worker {
  private readonly relay = new Batcher<null>(() =>
    relayChanges(this.database, this.schema, (streams) =>
      this.bus.publish(streams.flatMap((stream) => this.recordsOf(stream))),
    ),
  );

  constructor(
    private readonly schema: string,
    private readonly database: Database,
    private readonly bus: Bus,
  ) {
    super();
  }

  protected abstract recordsOf(stream: ChangedStream): OutgoingRecord[];

  /** Resolves once this process's view has what was published. */
  protected abstract seen(): Promise<void>;

  /** One account's changes take turns, so that rules which span its aggregates hold. */
  async commit<Result>(account: string | null, work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const result = await this.database.transaction(async (sql) => {
      await lock(sql, `${this.schema}.${account ?? ''}`);
      return work(sql);
    });
    await this.relay.add(null);
    await this.seen();
    return result;
  }

  protected async turn(): Promise<number> {
    await this.relay.add(null);
    return SWEEP_MS;
  }
}
