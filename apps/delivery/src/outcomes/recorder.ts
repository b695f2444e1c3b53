import { Batcher, retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { webhookHealth } from '@hookyard/contracts';
import { Log } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Inject, Injectable } from '@nestjs/common';
import { Timing } from '../attempts/timing.js';
import { HealthTracker } from '../health/health-tracker.js';
import { Recovery } from '../health/recovery.js';
import { queueMailboxOf } from '../holding/disposition.js';
import { Lanes } from '../lanes/lanes.js';
import { settle } from '../queue/settle.js';
import type { LeaseResult } from './results.js';

/** How long outcomes gather into a batch. Few of them are urgent, and a batch of one costs as much as one of fifty. */
const LINGER_MS = 25;
const NEVER = new AbortController().signal;

/**
 * Publishes outcomes to Kafka and then updates their queue rows, in batches. In that order, a crash between the two
 * repeats an attempt but never leaves one out of the log.
 */
@Injectable()
export class Recorder {
  private readonly batcher = new Batcher<LeaseResult>((results) => this.flush(results), {
    lingerMs: LINGER_MS,
  });
  /** The batches that have yet to be stored, oldest first, each with the time at which its first result came. */
  private readonly unsettled = new Map<Promise<void>, number>();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly lanes: Lanes,
    private readonly health: HealthTracker,
    private readonly recovery: Recovery,
    private readonly timing: Timing,
    @Inject(Log) private readonly log: Log,
  ) {}

  /**
   * Whether outcomes are being stored too slowly. Nothing more is leased meanwhile, because a finished delivery whose
   * lease ran out would be sent again.
   */
  get behind(): boolean {
    const [oldest = Infinity] = this.unsettled.values();
    return Date.now() - oldest > this.timing.slackMs / 2;
  }

  record(result: LeaseResult): void {
    const batch = this.batcher.add(result, result.ordered);
    if (this.unsettled.has(batch)) return;
    this.unsettled.set(batch, Date.now());
    void batch.finally(() => this.unsettled.delete(batch));
  }

  idle(): Promise<void> {
    return this.batcher.idle();
  }

  private async flush(results: LeaseResult[]): Promise<void> {
    await this.write(results).catch((error: unknown) =>
      this.log.error(
        { err: error },
        'Outcomes could not be recorded. Their attempts are made again when their leases end.',
      ),
    );

    for (const { delivery, ordered, settlement } of results) {
      if (settlement.dueAt !== null)
        this.lanes.noteRow(delivery.webhook, queueMailboxOf(delivery), Date.parse(settlement.dueAt));
      else if (ordered || this.lanes.settingsOf(delivery.webhook).ordered)
        this.lanes.schedule(this.lanes.of(delivery.webhook), 0);
    }
  }

  private async write(results: LeaseResult[]): Promise<void> {
    const untilDone = <Value>(work: () => Promise<Value>): Promise<Value> =>
      retryThroughOutage(work, this.log, NEVER);
    const samples = results.flatMap(({ health }) => health ?? []);
    const changes = await untilDone(() => this.health.changesFrom(samples));
    const records = [
      ...results.flatMap((result) => result.records),
      ...changes.map((change) => webhookHealth.encode(change)),
    ];
    await untilDone(() => this.bus.publish(records));
    const succeeded = samples.filter(({ error }) => error === null).map(({ delivery }) => delivery);
    // This comes first, because recovery starts as soon as the webhook is no longer stored as failing.
    await untilDone(() => this.recovery.dropDelivered(succeeded));
    await untilDone(() => this.health.store(changes));
    const cancelledIn = await untilDone(() =>
      settle(
        this.database,
        results.map(({ settlement }) => settlement),
      ),
    );
    for (const webhook of cancelledIn) this.lanes.markStale(this.lanes.of(webhook));
    if (changes.some(({ status }) => status === 'recovered')) this.recovery.wake();
  }
}
