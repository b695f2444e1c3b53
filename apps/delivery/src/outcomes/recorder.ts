import { Batcher, retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { webhookHealth } from '@hookyard/contracts';
import { Log } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Inject, Injectable } from '@nestjs/common';
import { Timing } from '../attempts/timing.js';
import { HealthTracker } from '../health/health-tracker.js';
import { Recovery } from '../health/recovery.js';
import { gatedBy } from '../holding/gate.js';
import { Lanes } from '../lanes/lanes.js';
import { settle } from '../queue/settle.js';
import type { Result } from './results.js';

/** Nothing waits for most outcomes, and a batch of one costs as much as a batch of fifty. */
const LINGER_MS = 25;
const NEVER = new AbortController().signal;

/** Publishes outcomes first and settles their rows second, in batches, so that the log misses none. */
@Injectable()
export class Recorder {
  private readonly batcher = new Batcher<Result>((results) => this.flush(results), { lingerMs: LINGER_MS });
  /** When the first result of each batch that has yet to be settled came, oldest first. */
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

  /** While this is so, nothing more is leased: a finished row whose lease ran out would be sent again. */
  get behind(): boolean {
    const [oldest = Infinity] = this.unsettled.values();
    return Date.now() - oldest > this.timing.slackMs / 2;
  }

  record(result: Result): void {
    const batch = this.batcher.add(result, result.ordered);
    if (this.unsettled.has(batch)) return;
    this.unsettled.set(batch, Date.now());
    void batch.finally(() => this.unsettled.delete(batch));
  }

  idle(): Promise<void> {
    return this.batcher.idle();
  }

  private async flush(results: Result[]): Promise<void> {
    await this.write(results).catch((error: unknown) =>
      this.log.error(
        { err: error },
        'Outcomes could not be recorded. Their attempts are made again when their leases end.',
      ),
    );

    for (const { delivery, ordered, settlement } of results) {
      if (settlement.dueAt !== null)
        this.lanes.noteRow(delivery.webhook, gatedBy(delivery), Date.parse(settlement.dueAt));
      else if (ordered || this.lanes.settingsOf(delivery.webhook).ordered)
        this.lanes.expect(this.lanes.of(delivery.webhook), 0);
    }
  }

  private async write(results: Result[]): Promise<void> {
    const surely = <Value>(work: () => Promise<Value>): Promise<Value> =>
      retryThroughOutage(work, this.log, NEVER);
    const changes = await surely(() =>
      this.health.changesFrom(results.flatMap(({ attempt }) => attempt ?? [])),
    );
    const records = [
      ...results.flatMap((result) => result.records),
      ...changes.map((change) => webhookHealth.encode(change)),
    ];
    await surely(() => this.bus.publish(records));
    await surely(() => this.health.store(changes));
    const cancelledIn = await surely(() =>
      settle(
        this.database,
        results.map(({ settlement }) => settlement),
      ),
    );
    for (const webhook of cancelledIn) this.lanes.doubt(this.lanes.of(webhook));
    if (changes.some(({ status }) => status === 'recovered')) this.recovery.wake();
  }
}
