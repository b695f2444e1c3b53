import { once } from 'node:events';
import { pause, retryThroughOutage } from '@hookyard/async';
import type { Checkpoint, Checkpoints, Commit, Span, WitnessedPosition } from '@hookyard/bus';
import { Outage } from '@hookyard/contracts';
import type { Database } from '@hookyard/store';
import { withRemedy } from '../start/remedies.js';
import type { Service } from '../start/service.js';
import { catchUp, type CatchUpTools } from './catch-up.js';
import { loadCheckpoints, saveCheckpoints } from './checkpoint-table.js';
import { describeLoss, noteLoss } from './losses.js';

/** An idle service would otherwise not connect again after a failover, and so would not notice it. */
const PROBE_MS = 3000;
/** A broker that has just started takes a while to serve groups, which is no news. */
const GROUPS_LOAD_MS = 15_000;
const AFTER_FAILURE_MS = 10_000;
/** The batch in hand ends at its next statement, unless it waits for a write that is repeated until it works. */
const BATCH_ENDS_MS = 3000;

export interface KeeperTools extends Omit<CatchUpTools, 'signal'> {
  /** Makes a second pool, for catching up while the service's own is closed. */
  newDatabase: () => Database;
  /** Resolves once the service's consumer has no batch in hand. */
  consumerIdle: () => Promise<void>;
  onCaughtUp: () => void;
}

/**
 * Keeps one service's database in step with Kafka. Whenever the pool reaches another server, the consumer forgets what it
 * has not committed, and the pool stays closed until the database is known to have all that was committed.
 */
export class DatabaseKeeper implements Checkpoints {
  readonly database: Database;
  private readonly stopping = new AbortController();
  private trust = new AbortController();
  private resting = new AbortController();
  private running: Promise<void> | undefined;

  constructor(
    readonly service: Service,
    private readonly tools: KeeperTools,
  ) {
    this.database = tools.database;
    this.database.server.on('doubted', () => {
      this.trust.abort();
      this.resting.abort();
    });
    this.database.server.on('resumed', () => (this.trust = new AbortController()));
  }

  /** Catches up, before the service does any work. It waits out an outage. */
  async start(signal: AbortSignal): Promise<void> {
    this.running = this.watch();
    const attempt = (): Promise<boolean> =>
      catchUp(this.service, { ...this.tools, signal }).catch((error: unknown) => {
        if (error instanceof Outage) throw error;
        return withRemedy(error);
      });
    const { log, onCaughtUp } = this.tools;
    const wasBehind = await retryThroughOutage(attempt, log, signal, GROUPS_LOAD_MS);
    if (wasBehind) onCaughtUp();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.resting.abort();
    await this.running;
  }

  async whenUsable(stopping: AbortSignal): Promise<AbortSignal> {
    const { server } = this.database;
    const ready = async (): Promise<void> => {
      if (!server.isAccepted) await once(server, 'resumed', { signal: stopping });
      await this.database.checkWritable();
    };
    // It fails only once the consumer is stopping.
    await retryThroughOutage(ready, this.tools.log, stopping).catch(() => undefined);
    return this.trust.signal;
  }

  load(): Promise<Checkpoint[]> {
    return loadCheckpoints(this.database);
  }

  save(positions: WitnessedPosition[]): Promise<Commit[]> {
    return saveCheckpoints(this.database, positions);
  }

  /** Another instance has gone on committing against the old primary, after this one had checked the new. */
  foundBehind(): void {
    if (this.service.readsAgain) return;
    this.database.server.doubt();
    throw new Outage('Postgres', new Error('it is behind what was committed'));
  }

  reportLoss(span: Span): Promise<void> {
    const { topic, partition, from, to } = span;
    const loss = { topic, records: to - from };
    this.tools.log.error(
      { ...loss, partition, offset: from },
      `${describeLoss(this.service.name, loss)} What they held is lost. Run: hookyard doctor`,
    );
    return noteLoss(this.database, span);
  }

  private async watch(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      this.resting = new AbortController();
      if (this.database.server.isAccepted) {
        await pause(PROBE_MS, this.resting.signal);
        void this.database.checkWritable().catch(() => undefined);
        continue;
      }
      await retryThroughOutage(() => this.examine(), this.tools.log, signal).catch(async (error: unknown) => {
        if (!signal.aborted) this.tools.log.error({ err: error }, 'Catching up failed, and is tried again.');
        await pause(AFTER_FAILURE_MS, signal);
      });
    }
  }

  private async examine(): Promise<void> {
    const { signal } = this.stopping;
    const own = this.database.server;
    const database = this.tools.newDatabase();
    try {
      await database.connect();
      await database.checkWritable();
      // A change that the old server had committed may still be on its way to Kafka.
      await this.tools.bus.reportsWritten();
      if (await catchUp(this.service, { ...this.tools, database, signal })) this.tools.onCaughtUp();
      // That batch must not write before the earlier ones that are to be read again.
      await Promise.race([this.tools.consumerIdle(), pause(BATCH_ENDS_MS, signal)]);
      own.accept(database.server.current);
      // If the server has been replaced again, the service's pool learns of that from its next new connection.
      if (own.isAccepted) return;
      own.leaveConnections();
      await this.database.checkWritable();
    } finally {
      await database.close();
    }
  }
}
