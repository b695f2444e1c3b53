import { Batcher } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { webhookHealth } from '@hookyard/contracts';
import { Consumers, Log } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { Timing } from '../attempts/timing.js';
import { HealthTracker, type TrackedUpdate } from '../health/health-tracker.js';
import type { HealthSample } from '../health/next-health.js';
import { Recovery } from '../health/recovery.js';
import { Reconciler } from '../holding/reconciler.js';
import { Scheduler } from '../lanes/scheduler.js';
import { settle } from '../queue/settle.js';
import { untilStored } from '../queue/until-stored.js';
import { noteSent } from '../repeats/sent.js';
import type { JobResult } from './results.js';

/** How long outcomes gather into a batch. Few of them are urgent, and a batch of one costs as much as one of fifty. */
const LINGER_MS = 50;

interface Entry {
  result: JobResult;
  /** Resolves once the job's row is written. It is null if the job gets none. */
  row: Promise<void> | null;
}

/**
 * Publishes outcomes to Kafka and then notes them in Postgres, in batches. In that order, a crash between the two
 * repeats an attempt but never leaves one out of the log.
 */
@Injectable()
export class Recorder {
  private readonly batcher = new Batcher<Entry>((entries) => this.flush(entries), { lingerMs: LINGER_MS });
  /** The batches that have yet to be stored, oldest first, each with the time at which its first result came. */
  private readonly unsettled = new Map<Promise<void>, number>();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly scheduler: Scheduler,
    private readonly reconciler: Reconciler,
    private readonly health: HealthTracker,
    private readonly recovery: Recovery,
    private readonly timing: Timing,
    private readonly consumers: Consumers,
    @Inject(Log) private readonly log: Log,
  ) {}

  /**
   * Whether outcomes are being stored too slowly. No more jobs are taken meanwhile, because a finished delivery whose
   * lease ran out would be sent again.
   */
  get behind(): boolean {
    const [oldest = Infinity] = this.unsettled.values();
    return Date.now() - oldest > this.timing.slackMs / 2;
  }

  record(result: JobResult, row: Entry['row']): void {
    const batch = this.batcher.add({ result, row }, result.ordered);
    if (this.unsettled.has(batch)) return;
    this.unsettled.set(batch, Date.now());
    void batch.finally(() => this.unsettled.delete(batch));
  }

  idle(): Promise<void> {
    return this.batcher.idle();
  }

  private async flush(entries: Entry[]): Promise<void> {
    // The rows come first, so that the log never promises a retry which a crash could make the queue forget.
    await Promise.all(entries.flatMap(({ row }) => row ?? []));
    const samples = entries.flatMap(({ result }) => result.health ?? []);
    const update = await this.persist(() => this.health.take(samples));
    const records = [
      ...entries.flatMap(({ result }) => result.records),
      ...update.changes.map((change) => webhookHealth.encode(change)),
    ];
    await this.persist(() => this.bus.publish(records));
    await this.storeHealth(samples, update);
    const sent = entries.filter(({ row }) => row === null).map(({ result }) => result.delivery);
    await this.persist(() => noteSent(this.database, sent));
    this.scheduler.recorded(sent.map(({ id }) => id));
    await this.settleRows(entries.filter(({ row }) => row !== null).map(({ result }) => result));
    if (samples.some(({ delivery, error }) => error === null && update.touched.has(delivery.webhook)))
      this.recovery.wake();
  }

  private async storeHealth(samples: HealthSample[], update: TrackedUpdate): Promise<void> {
    const succeeded = samples.filter(({ error }) => error === null).map(({ delivery }) => delivery);
    // This comes first, because recovery starts as soon as the webhook is no longer stored as failing.
    await this.persist(() => this.recovery.dropDelivered(succeeded));
    await this.persist(() => this.health.store(update));
  }

  private async settleRows(results: JobResult[]): Promise<void> {
    if (results.length === 0) return;
    const settlements = results.map(({ settlement }) => settlement);
    for (const webhook of await this.persist(() => settle(this.database, settlements)))
      this.scheduler.markStale(webhook);
    this.consumers.noteOtherWrites('delivery');
    for (const { delivery, ordered, settlement } of results) {
      if (settlement.dueAt !== null) this.reconciler.noteRow(delivery, Date.parse(settlement.dueAt));
      else if (ordered || this.view.webhook(delivery.webhook)?.ordered)
        this.scheduler.rowDue(delivery.webhook, 0);
    }
  }

  private persist<Value>(write: () => Promise<Value>): Promise<Value> {
    return untilStored(write, this.log);
  }
}
