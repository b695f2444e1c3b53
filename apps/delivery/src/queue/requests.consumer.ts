import { Bus } from '@hookyard/bus';
import { type DeliveryRequest, type IncomingRecord, topics } from '@hookyard/contracts';
import { Consumes } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller } from '@nestjs/common';
import { Attempts } from '../attempts/attempts.js';
import { Timing } from '../attempts/timing.js';
import { queueMailboxOf, dispositionOf } from '../holding/disposition.js';
import { markCancelled } from '../holding/stale-rows.js';
import { orderKeyOf } from '../holding/order-keys.js';
import type { Lane } from '../lanes/lane.js';
import { Lanes } from '../lanes/lanes.js';
import { Recorder } from '../outcomes/recorder.js';
import { FinishResender } from '../tasks/finish-resender.js';
import { trackFinishes } from '../tasks/finishes.js';
import { isOfTask, isResentData } from '../tasks/task-changes.js';
import { readRequests } from './arrivals.js';
import { type Arrival, enqueue } from './enqueue.js';

/** Writes requested deliveries to the queue. It never waits for HTTP, so no endpoint can block a Kafka partition. */
@Controller()
export class RequestsConsumer {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly lanes: Lanes,
    private readonly attempts: Attempts,
    private readonly recorder: Recorder,
    private readonly timing: Timing,
    private readonly finishResender: FinishResender,
    private readonly bus: Bus,
  ) {}

  @Consumes('delivery')
  async handle(records: IncomingRecord[]): Promise<void> {
    for await (const part of this.bus.payloads.attach(records, topics.deliveryRequested))
      await this.take(part);
  }

  private async take(records: IncomingRecord[]): Promise<void> {
    await this.view.sync();
    const { arrivals, cancels } = readRequests(records, this.view);
    if (arrivals.length > 0) await this.queue(arrivals);
    if (arrivals.some(isResentData)) this.finishResender.wake();
    if (cancels.length > 0) await markCancelled(this.database, cancels);
    for (const { delivery } of cancels) this.lanes.markStale(this.lanes.of(delivery.webhook));
  }

  private async queue(arrivals: Arrival[]): Promise<void> {
    const now = Date.now();
    const backlogged = new Set<Lane>();
    for (const arrival of arrivals) {
      const lane = this.lanes.of(arrival.delivery.webhook);

      if (!backlogged.has(lane) && this.canStartNow(arrival, lane, now)) this.reserve(arrival, lane, now);
      else backlogged.add(lane);
    }
    let queued = new Set<string>();
    try {
      queued = await this.store(arrivals, now);
    } catch (error) {
      this.lanes.uncertainLeaseTimes.push(now);
      throw error;
    } finally {
      for (const arrival of arrivals) this.startOrSchedule(arrival, queued.has(arrival.delivery.id), now);
    }
  }

  /** Returns the ids that were queued. Only a batch that has a task's deliveries needs a transaction. */
  private store(arrivals: Arrival[], now: number): Promise<Set<string>> {
    const { database } = this;
    if (!arrivals.some(isOfTask)) return enqueue(database, arrivals, now);
    return database.transaction(async (sql) => {
      const queued = await enqueue({ name: database.name, query: sql.query.bind(sql) }, arrivals, now);
      await trackFinishes(
        sql,
        arrivals.filter(({ delivery }) => queued.has(delivery.id)),
        now,
      );
      return queued;
    });
  }

  private orderKeyNow(request: DeliveryRequest): string | null {
    return orderKeyOf(request, this.lanes.settingsOf(request.delivery.webhook).ordered);
  }

  private canStartNow({ delivery, orderKey, body }: Arrival, lane: Lane, now: number): boolean {
    const { lanes } = this;
    const isFirst = orderKey === null && lane.dueAt > now;
    const open =
      lanes.owns(lane) &&
      dispositionOf(this.view.webhook(lane.webhook), queueMailboxOf(delivery)).to === 'send';
    return (
      isFirst &&
      open &&
      !this.recorder.behind &&
      lane.room(now) > 0 &&
      lanes.budget.fits(lane, body?.length ?? 0)
    );
  }

  private reserve(arrival: Arrival, lane: Lane, now: number): void {
    arrival.leaseEnd = this.timing.leaseEndFor(this.lanes.settingsOf(lane.webhook), now);
    this.lanes.budget.take(lane, arrival.body?.length ?? 0);
  }

  private startOrSchedule({ leaseEnd, body, ...request }: Arrival, queued: boolean, now: number): void {
    if (request.orderKey !== this.orderKeyNow(request)) {
      // `ordered` changed while this row was being written, so the reconciler may have missed the row when it
      // recomputed the lane's order keys.
      const lane = this.lanes.of(request.delivery.webhook);
      lane.keyedAsOrdered = undefined;
      this.lanes.markStale(lane);
    }
    if (leaseEnd !== null && queued) {
      // The body is copied, because a slice would keep its whole Kafka fetch in memory while the request hangs.
      this.attempts.start({
        body: body && Buffer.from(body),
        ...request,
        fencingToken: 1,
        attemptNumber: 1,
        failedAttempts: 0,
        dueAt: now,
        leaseEnd,
      });
      return;
    }
    if (leaseEnd !== null) this.lanes.release(this.lanes.of(request.delivery.webhook), body?.length ?? 0);
    // A repeat schedules the lane too, because the process that first queued it may have died before sending it.
    this.lanes.noteRow(request.delivery.webhook, queueMailboxOf(request.delivery), now);
  }
}
