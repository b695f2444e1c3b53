import { Batcher, pause, retryThroughOutage } from '@hookyard/async';
import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { Backlog } from './backlog/backlog.js';
import type { Line } from './backlog/line.js';
import type { Progress } from './backlog/progress.js';
import { fromKafka } from './deadline.js';
import type { Offsets } from './kafkajs/index.js';
import { FETCH_BYTES, type Postponed, type Subscription } from './subscription.js';

/** How much a consumer whose accounts take turns may read ahead. */
const TURNS_ROOM_BYTES = 8 * 2 ** 20;
/** How often a consumer whose room is full of postponed records looks for room. */
const FULL_POLL_MS = 20;
const REFILL_BYTES = 2 ** 20;
const REFILL_DEADLINE_MS = 30_000;

/** What one fetch, or one write of this process, brought of one partition. */
export interface Fetched {
  topic: Topic;
  partition: number;
  records: IncomingRecord[];
  /** The offset that the partition's next record will have, at the least. */
  next: number;
  /** Whether the partition had no more records. */
  caughtUp: boolean;
}

export interface PipelineTools {
  offsets: Pick<Offsets, 'fetch'>;
  log: Logger;
  stopping: AbortSignal;
  /** Is called after each batch. */
  onHandled: () => void;
  /** After a failure, nothing more is handled, so no later offset is committed. */
  onFailure: (error: Error) => void;
}

/**
 * Stands between a consumer's fetches and its handler, so that the next records are fetched while the last are handled.
 * It lasts as long as one assignment of partitions.
 */
export class Pipeline {
  private readonly backlog: Backlog;
  private readonly batches = new Batcher<null>(() => this.handleBatch());
  private readonly closing = new AbortController();
  private lastBatch: Promise<void> | undefined;
  private isRefilling = false;
  private caughtUp = true;

  constructor(
    private readonly subscription: Subscription,
    private readonly tools: PipelineTools,
  ) {
    const { turns, fetchBytes = FETCH_BYTES } = subscription;
    this.backlog = new Backlog(turns ? TURNS_ROOM_BYTES : fetchBytes, turns);
  }

  get busy(): boolean {
    return this.lastBatch !== undefined || this.isFull;
  }

  /** Whether it is worth keeping more of the process's own records in memory. Those that are not kept are fetched later. */
  get hasRoom(): boolean {
    return this.backlog.hasRoom;
  }

  /** Resolves when the consumer may fetch again. One that rests between batches fetches ahead only while it is behind. */
  async add({ topic, partition, records, next, caughtUp }: Fetched): Promise<void> {
    if (this.isClosed) return;
    this.backlog.add(topic, partition, records, next, Date.now());
    this.caughtUp &&= caughtUp;
    const handled = this.nextBatch();
    if (this.subscription.restMs && caughtUp) await handled;
    while (this.isFull)
      await (this.backlog.hasRecords ? this.nextBatch() : pause(FULL_POLL_MS, this.closing.signal));
  }

  resume(topic: Topic, partition: number, progress: Progress): void {
    this.backlog.resume(topic, partition, progress);
    this.refill();
  }

  progress(): ReturnType<Backlog['progress']> {
    return this.backlog.progress();
  }

  /** Resolves once the batch in hand is handled. The other records are dropped, and the next consumer fetches them again. */
  close(): Promise<void> {
    this.closing.abort();
    return this.idle();
  }

  idle(): Promise<void> {
    return this.batches.idle();
  }

  private get isFull(): boolean {
    return !this.hasRoom && !this.isClosed;
  }

  private get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  private nextBatch(): Promise<void> {
    const batch = this.batches.add(null);
    if (batch !== this.lastBatch)
      void batch.then(() => this.lastBatch === batch && (this.lastBatch = undefined));
    return (this.lastBatch = batch);
  }

  private async handleBatch(): Promise<void> {
    if (this.isClosed) return;
    const { handle, restMs, turns } = this.subscription;
    const { log, stopping, onHandled } = this.tools;
    const [records, caughtUp, startedAt] = [this.backlog.take(Date.now()), this.caughtUp, performance.now()];
    const hasMore = this.backlog.hasRecords;
    this.caughtUp = true;
    this.refill();
    try {
      if (records.length > 0) await retryThroughOutage(async () => handle(records), log, stopping);
    } catch (error) {
      this.fail(error);
      return;
    }
    for (const postponed of turns?.postponedOf?.(records, this.closing.signal) ?? [])
      this.postpone(postponed);
    this.backlog.handled();
    onHandled();
    if (hasMore) return void this.nextBatch();
    const leftMs = (restMs?.(records.length) ?? 0) - (performance.now() - startedAt);
    if (leftMs > 0 && caughtUp) await pause(leftMs, this.closing.signal);
  }

  private postpone({ account, records, ready }: Postponed): void {
    this.backlog.postpone(account, records);
    void ready.then(() => {
      this.backlog.admit(account);
      return this.nextBatch();
    });
  }

  /** Fetches again the records that were left in Kafka, for one line at a time. */
  private refill(): void {
    const line = !this.isRefilling && !this.isClosed && this.backlog.lineToRefill();
    if (!line) return;
    this.isRefilling = true;
    retryThroughOutage(() => this.fetchFor(line), this.tools.log, this.closing.signal).then(
      () => {
        [this.isRefilling, this.caughtUp] = [false, false];
        void this.nextBatch();
        this.refill();
      },
      (error: unknown) => this.isClosed || this.fail(error),
    );
  }

  private async fetchFor(line: Line): Promise<void> {
    const {
      partition: { topic, partition },
      leftFrom: offset = 0,
    } = line;
    const fetching = this.tools.offsets.fetch({ topic, partition, offset }, REFILL_BYTES);
    const fetched = await fromKafka(fetching, REFILL_DEADLINE_MS);
    if (!fetched)
      throw new Error(`Kafka no longer has offset ${offset} of ${topic}, partition ${partition}.`);
    this.backlog.refill(line, fetched.records, fetched.next);
  }

  private fail(error: unknown): void {
    this.closing.abort();
    this.tools.onFailure(error as Error);
  }
}
