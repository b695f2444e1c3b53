import type { DeliveryRequest, IncomingRecord } from '@hookyard/contracts';
import { Consumes } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller } from '@nestjs/common';
import { Attempts } from '../attempts/attempts.js';
import { Timing } from '../attempts/timing.js';
import { gatedBy, gateOf } from '../holding/gate.js';
import { markCancelled } from '../holding/misplaced.js';
import { orderKeyOf } from '../holding/order-keys.js';
import type { Lane } from '../lanes/lane.js';
import { Lanes } from '../lanes/lanes.js';
import { Recorder } from '../outcomes/recorder.js';
import { readRequests } from './arrivals.js';
import { type Arrival, enqueue } from './enqueue.js';

/** Writes requests to the queue. HTTP never happens in here, so no endpoint can hold a partition up. */
@Controller()
export class RequestsConsumer {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly lanes: Lanes,
    private readonly attempts: Attempts,
    private readonly recorder: Recorder,
    private readonly timing: Timing,
  ) {}

  @Consumes('delivery')
  async handle(records: IncomingRecord[]): Promise<void> {
    await this.view.sync();
    const { arrivals, cancels } = readRequests(records, this.view);
    if (arrivals.length > 0) await this.queue(arrivals);
    if (cancels.length > 0) await markCancelled(this.database, cancels);
    for (const { delivery } of cancels) this.lanes.doubt(this.lanes.of(delivery.webhook));
  }

  private async queue(arrivals: Arrival[]): Promise<void> {
    const now = Date.now();
    const lined = new Set<Lane>();
    for (const arrival of arrivals) {
      const lane = this.lanes.of(arrival.delivery.webhook);

      if (!lined.has(lane) && this.canGoAtOnce(arrival, lane, now)) this.reserve(arrival, lane, now);
      else lined.add(lane);
    }
    let queued = new Set<string>();
    try {
      queued = await enqueue(this.database, arrivals, now);
    } catch (error) {
      this.lanes.unanswered.push(now);
      throw error;
    } finally {
      for (const arrival of arrivals) this.handOn(arrival, queued.has(arrival.delivery.id), now);
    }
  }

  private orderKeyNow(request: DeliveryRequest): string | null {
    return orderKeyOf(request, this.lanes.settingsOf(request.delivery.webhook).ordered);
  }

  private canGoAtOnce({ delivery, orderKey, body }: Arrival, lane: Lane, now: number): boolean {
    const { lanes } = this;
    const nobodyFirst = orderKey === null && lane.dueAt > now;
    const open = lanes.owns(lane) && gateOf(this.view.webhook(lane.webhook), gatedBy(delivery)).to === 'send';
    return (
      nobodyFirst &&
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

  private handOn({ leaseEnd, body, ...request }: Arrival, queued: boolean, now: number): void {
    if (request.orderKey !== this.orderKeyNow(request)) {
      // The setting changed while the row was written, perhaps after the lane's other rows were given their new keys.
      const lane = this.lanes.of(request.delivery.webhook);
      lane.keyedFor = undefined;
      this.lanes.doubt(lane);
    }
    if (leaseEnd !== null && queued) {
      // A copy, or a hanging request would keep its whole Kafka fetch in memory.
      this.attempts.start({
        body: body && Buffer.from(body),
        ...request,
        step: 1,
        attempts: 1,
        tries: 0,
        dueAt: now,
        leaseEnd,
      });
      return;
    }
    if (leaseEnd !== null) this.lanes.release(this.lanes.of(request.delivery.webhook), body?.length ?? 0);
    // Also for a repeat: whoever queued it first may not have lived to send it.
    this.lanes.noteRow(request.delivery.webhook, gatedBy(request.delivery), now);
  }
}
