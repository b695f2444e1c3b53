import { Bus } from '@hookyard/bus';
import {
  accountOfRecord,
  type DeliveryRequest,
  type IncomingRecord,
  isBacklogNote,
  topics,
} from '@hookyard/contracts';
import { Consumers, Consumes } from '@hookyard/platform';
import { Database, inSlices } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller } from '@nestjs/common';
import { Timing } from '../attempts/timing.js';
import { dispositionOf } from '../holding/disposition.js';
import { Reconciler } from '../holding/reconciler.js';
import { markCancelled } from '../holding/stale-rows.js';
import { Scheduler } from '../lanes/scheduler.js';
import { Recorder } from '../outcomes/recorder.js';
import { Repeats } from '../repeats/repeats.js';
import { storeBacklogNotes } from '../status/unrendered.js';
import { readRequests } from './arrivals.js';
import type { Arrival } from './enqueue.js';
import type { Job } from './job.js';
import { isOriginal } from './next-round.js';
import { QueueWriter } from './queue-writer.js';
import { MIN_SHARED_BYTES } from './shared-bodies.js';

/** The deliveries of one large event mostly have the same `Buffer`, and so get the same copy. */
const copies = new WeakMap<Buffer, Buffer>();

/** Copies a body that is a small slice of a Kafka fetch, which it would keep in memory for as long as its request hangs. */
function detached(body: Buffer): Buffer {
  if (body.length * 2 >= body.buffer.byteLength) return body;
  if (body.length < MIN_SHARED_BYTES) return Buffer.from(body);
  let copy = copies.get(body);
  if (!copy) copies.set(body, (copy = Buffer.from(body)));
  return copy;
}

/**
 * Hands requested deliveries to the scheduler, and writes those that must wait to the queue. It never waits for an
 * attempt, so no endpoint can block a Kafka partition.
 */
@Controller()
export class RequestsConsumer {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly scheduler: Scheduler,
    private readonly repeats: Repeats,
    private readonly writer: QueueWriter,
    private readonly reconciler: Reconciler,
    private readonly recorder: Recorder,
    private readonly timing: Timing,
    consumers: Consumers,
  ) {
    consumers.commitAfter('delivery', () => scheduler.durable());
    consumers.takeTurns('delivery', { accountOf: accountOfRecord, records: 500, bytes: 2 * 2 ** 20 });
  }

  @Consumes('delivery')
  async handle(records: IncomingRecord[]): Promise<void> {
    await this.view.fresh();
    for await (const part of this.bus.payloads.attach(records, topics.deliveryRequested))
      for (const some of inSlices(part)) await this.handlePart(some);
    await storeBacklogNotes(this.database, records.filter(isBacklogNote));
  }

  private async handlePart(records: IncomingRecord[]): Promise<void> {
    const { arrivals, cancels } = readRequests(records, this.view);
    const repeats = await this.repeats.among(arrivals);
    await this.take(arrivals.filter((arrival) => !repeats.has(arrival)));
    // The process that queued a repeat the first time may have died before sending it.
    for (const { delivery } of repeats) this.reconciler.noteRow(delivery, Date.now());
    if (cancels.length > 0) await this.cancel(cancels);
  }

  private async take(arrivals: Arrival[]): Promise<void> {
    const { behind } = this.recorder;
    const rows = this.scheduler.arrived(arrivals, (arrival, now) =>
      behind ? undefined : this.freshJobOf(arrival, now),
    );
    const needsRow = new Set(rows);
    this.repeats.taken(arrivals.filter((arrival) => !needsRow.has(arrival)));
    if (rows.length === 0) return;
    await this.writer.add(rows).catch((error: unknown) => {
      this.repeats.distrustMemory();
      throw error;
    });
    this.repeats.taken(rows);
  }

  /** A delivery needs no row if it is new, goes out alone and in no order, and its webhook is neither held nor paused. */
  private freshJobOf(arrival: Arrival, now: number): Job | undefined {
    const { delivery, values, failure, taskKey, via, traceparent, orderKey, body } = arrival;
    const webhook = this.view.webhook(delivery.webhook);
    if (!webhook || webhook.ordered || orderKey !== null || !isOriginal(arrival)) return undefined;
    if (webhook.batch || arrival.parked || dispositionOf(webhook, delivery.mailbox).to !== 'send')
      return undefined;
    return {
      // The fields are named, because V8 is slow to add properties to an object that was spread.
      delivery,
      values,
      failure,
      taskKey,
      via,
      traceparent,
      orderKey,
      body: body && detached(body),
      fencingToken: 1,
      attemptNumber: 1,
      failedAttempts: 0,
      dueAt: now,
      leaseEnd: this.timing.leaseEndFor(webhook, now),
    };
  }

  /** Only a row can be cancelled, so the lanes first give their fresh jobs rows. */
  private async cancel(cancels: DeliveryRequest[]): Promise<void> {
    const webhooks = new Set(cancels.map(({ delivery }) => delivery.webhook));
    for (const webhook of webhooks) this.scheduler.markStale(webhook);
    await this.writer.idle();
    await markCancelled(this.database, cancels);
    for (const webhook of webhooks) this.scheduler.markStale(webhook);
  }
}
