import { randomUUID } from 'node:crypto';
import { pause } from '@hookyard/async';
import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type {
  Consumer as KafkaConsumer,
  EachBatchPayload,
  Kafka,
  TopicPartitionOffsetAndMetadata,
} from 'kafkajs';
import type { Logger } from 'pino';
import { readLastProgress } from './backlog/last-progress.js';
import { commitOf } from './backlog/progress.js';
import { Commits } from './commits.js';
import { fromKafka } from './deadline.js';
import { assignerWith, type FetchedBatch, type Offsets, recordsOfFetch } from './kafkajs/index.js';
import type { Names } from './names.js';
import type { OwnWrites } from './own-writes.js';
import { Pipeline } from './pipeline.js';
import { LOOK_EVERY_MS, Shortcut } from './shortcut.js';
import { type Assignment, FETCH_BYTES, type Subscription } from './subscription.js';

/** A member hears of a rebalance only in the answer to a heartbeat, so these are frequent. */
const HEARTBEATS_PER_SESSION = 10;
const STALL_MS = 30_000;

export interface MembershipTools {
  kafka: Kafka;
  names: Names;
  offsets: Offsets;
  ownWrites: OwnWrites;
  sessionMs: number;
  log: Logger;
}

/** One KafkaJS consumer, from when it connects until it is stopped, crashes or stalls. */
export class Membership {
  private assignment: Assignment | null = null;
  private readonly consumer: KafkaConsumer;
  private readonly commits: Commits;
  private pipeline: Pipeline;
  private lastProgress: ReturnType<typeof readLastProgress> | undefined;
  private readonly heartbeatMs: number;
  private readonly shortcut = new Shortcut();
  /** For each partition that has been fetched under this assignment, a function that moves the next fetch to an offset. */
  private readonly advancers = new Map<string, (to: number) => void>();
  private resting = new AbortController();
  private heartbeat: (() => Promise<void>) | undefined;
  private fail: (error: Error) => void = () => undefined;
  private handingOver = false;
  private ended = false;
  private lastActiveAt = Date.now();

  constructor(
    private readonly tools: MembershipTools,
    private readonly subscription: Subscription,
    private readonly stopping: AbortSignal,
  ) {
    const { kafka, names, sessionMs, log } = tools;
    const { fetchBytes = FETCH_BYTES } = subscription;
    this.heartbeatMs = sessionMs / HEARTBEATS_PER_SESSION;
    this.consumer = kafka.consumer({
      groupId: names.group(subscription.group ?? `view.${randomUUID()}`),
      partitionAssigners: [assignerWith((join) => this.rejoin(join))],
      allowAutoTopicCreation: false,
      sessionTimeout: sessionMs,
      rebalanceTimeout: 25_000,
      heartbeatInterval: this.heartbeatMs,
      // An idle consumer sends heartbeats only between two fetches.
      maxWaitTimeInMs: this.heartbeatMs,
      maxBytesPerPartition: fetchBytes,
      maxBytes: 3 * fetchBytes,
      retry: { retries: 3, restartOnFailure: () => Promise.resolve(false) },
    });
    const handled = (): TopicPartitionOffsetAndMetadata[] =>
      (subscription.group ? this.pipeline.progress() : []).map(({ topic, partition, ...progress }) => ({
        topic: names.of(topic),
        partition,
        ...commitOf(progress),
      }));
    this.commits = new Commits(this.consumer, handled, () => subscription.durable?.(), log);
    this.pipeline = this.newPipeline();
  }

  get joined(): boolean {
    return this.assignment !== null;
  }

  /** Consumes until it is stopped or must be replaced. It then finishes the batch in hand, commits and leaves the group. */
  async run(): Promise<void> {
    const watchdog = setInterval(() => this.watch(), this.heartbeatMs);
    const { ownWrites } = this.tools;
    const takeWritten = (records: IncomingRecord[]): void => this.takeWritten(records);
    // A consumer that rests wants its records in large batches, which fetches make for it. A view gets few.
    const topics = this.subscription.restMs || !this.subscription.group ? [] : this.subscription.topics;
    for (const topic of topics) ownWrites.on(topic, takeWritten);
    await this.consume().catch((error: unknown) => {
      if (!this.stopping.aborted) this.tools.log.warn(`Reconnecting to Kafka: ${(error as Error).message}`);
    });
    for (const topic of topics) ownWrites.off(topic, takeWritten);
    this.ended = true;
    await this.handOver();
    clearInterval(watchdog);
    await fromKafka(this.consumer.disconnect(), 5000).catch(() => undefined);
  }

  private async consume(): Promise<void> {
    const { consumer, stopping } = this;
    let onStop = (): void => undefined;
    await new Promise<void>((resolve, reject) => {
      this.fail = reject;
      stopping.addEventListener('abort', (onStop = () => resolve()));
      consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
      consumer.on(consumer.events.FETCH, () => (this.lastActiveAt = Date.now()));
      consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
        const assigned = Object.entries(payload.memberAssignment);
        if (!this.ended)
          this.assign(Object.fromEntries(assigned.map(([name, own]) => [this.tools.names.topic(name), own])));
      });
      this.start().catch(reject);
    }).finally(() => stopping.removeEventListener('abort', onStop));
  }

  private async start(): Promise<void> {
    const { consumer } = this;
    await consumer.connect();
    const topics = this.subscription.topics.map((topic) => this.tools.names.of(topic));
    await consumer.subscribe({ topics, fromBeginning: true });
    if (this.ended) return;
    // Every partition of a fetch is started at once, so that the pipeline joins them into one batch.
    await consumer.run({
      autoCommit: false,
      eachBatchAutoResolve: false,
      partitionsConsumedConcurrently: 64,
      eachBatch: (payload) => this.takeFetched(payload),
    });
  }

  private async takeFetched(payload: EachBatchPayload): Promise<void> {
    const batch = payload.batch as unknown as FetchedBatch;
    const { partition } = batch;
    const topic = this.tools.names.topic(batch.topic);
    const key = `${topic}/${partition}`;
    const span = { from: Number(batch.fetchedOffset), to: Number(batch.lastOffset()) + 1 };
    const { pipeline } = this;
    let fetched = recordsOfFetch(topic, batch);
    this.heartbeat ??= () => payload.heartbeat();
    if (!this.advancers.has(key)) {
      // To go on without that progress would handle all that had overtaken a burst again, so the consumer is replaced.
      const handledTo = await this.resume(topic, batch).catch((error: unknown) => this.fail(error as Error));
      if (typeof handledTo !== 'number') return;
      [fetched, span.to] = [
        fetched.filter(({ offset }) => offset >= handledTo),
        Math.max(span.to, handledTo),
      ];
    }
    if (pipeline !== this.pipeline) return;
    const { records, next } = this.shortcut.fetched(key, fetched, span, Date.now());
    const advance = (to: number): void => payload.resolveOffset(String(to - 1));
    this.advancers.set(key, advance);
    advance(next);
    const caughtUp = next >= Number(batch.highWatermark);
    await pipeline.add({ topic, partition, records, next, caughtUp });
    if (caughtUp && this.shortcut.mayRest(Date.now())) await pause(LOOK_EVERY_MS, this.resting.signal);
  }

  /** Goes on where the partition's last consumer was, and gives the offset before which that one had read everything. */
  private async resume(
    topic: Topic,
    { partition, fetchedOffset, highWatermark }: FetchedBatch,
  ): Promise<number> {
    const { group, topics, turns } = this.subscription;
    if (!group || !turns) return 0;
    const { pipeline } = this;
    this.lastProgress ??= readLastProgress(this.tools.kafka, this.tools.names, group, topics);
    const progress = (await this.lastProgress)(topic, partition, Number(fetchedOffset));
    if (!progress || progress.handledTo > Number(highWatermark)) return 0;
    pipeline.resume(topic, partition, progress);
    return progress.handledTo;
  }

  private newPipeline(): Pipeline {
    const { offsets, log } = this.tools;
    return new Pipeline(this.subscription, {
      offsets,
      log,
      stopping: this.stopping,
      onHandled: () => this.commits.schedule(),
      onFailure: (error) => this.fail(error),
    });
  }

  private takeWritten(records: IncomingRecord[]): void {
    const [{ topic, partition, offset }] = records as [IncomingRecord];
    if (!this.assignment?.[topic]?.includes(partition)) return;
    const key = `${topic}/${partition}`;
    const advance = this.advancers.get(key);
    const step = this.shortcut.written(key, records, this.pipeline.hasRoom, Date.now());
    if (step === 'take' && advance) {
      const next = offset + records.length;
      advance(next);
      void this.pipeline.add({ topic, partition, records, next, caughtUp: true });
    }
    if (step === 'fetch') this.endRest();
  }

  private endRest(): void {
    this.resting.abort();
    this.resting = new AbortController();
  }

  private watch(): void {
    if (this.pipeline.busy || this.handingOver) {
      this.lastActiveAt = Date.now();
      // KafkaJS has no heartbeat of its own while it waits for either.
      void this.heartbeat?.().catch(() => undefined);
    } else if (Date.now() - this.lastActiveAt > STALL_MS) {
      this.fail(new Error('the consumer stalled'));
    }
  }

  private async rejoin(join: () => Promise<void>): Promise<void> {
    if (!this.ended) await this.handOver();
    // After a join that failed, KafkaJS would fetch on under its old membership, so the consumer is replaced.
    await join().catch((error: unknown) => {
      this.fail(error as Error);
      throw error;
    });
  }

  /** Gives up the partitions with all that was handled committed, so that their next owner repeats nothing. */
  private async handOver(): Promise<void> {
    this.handingOver = true;
    const closed = this.pipeline.close();
    this.assign(null);
    await closed;
    await this.commits.flush();
    this.pipeline = this.newPipeline();
    // Once the consumer has ended, a fetch that was still under way must not start a batch.
    if (this.ended) await this.pipeline.close();
    this.handingOver = false;
  }

  private assign(assignment: Assignment | null): void {
    this.assignment = assignment;
    this.shortcut.reset();
    this.advancers.clear();
    this.lastProgress = undefined;
    this.endRest();
    this.lastActiveAt = Date.now();
    this.subscription.onAssignment?.(assignment ?? {});
  }
}
