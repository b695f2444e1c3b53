import { randomUUID } from 'node:crypto';
import type { Consumer as KafkaConsumer, EachBatchPayload, Kafka } from 'kafkajs';
import type { Logger } from 'pino';
import { Commits } from './commits.js';
import { fromKafka } from './deadline.js';
import { assignerWith, type FetchedBatch, recordsOfFetch } from './kafkajs/index.js';
import type { Names } from './names.js';
import { Pipeline } from './pipeline.js';
import { type Assignment, FETCH_BYTES, type Subscription } from './subscription.js';

/** A member hears of a rebalance only in the answer to a heartbeat, so these are frequent. */
const HEARTBEATS_PER_SESSION = 10;
const STALL_MS = 30_000;

export interface MembershipTools {
  kafka: Kafka;
  names: Names;
  sessionMs: number;
  log: Logger;
}

/** One KafkaJS consumer, from when it connects until it is stopped, crashes or stalls. */
export class Membership {
  /** Whether the consumer has its assignment. */
  joined = false;
  private readonly consumer: KafkaConsumer;
  private readonly commits: Commits;
  private readonly pipeline: Pipeline;
  private readonly heartbeatMs: number;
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
    this.commits = new Commits(this.consumer, () => subscription.durable?.(), log);
    this.pipeline = new Pipeline(subscription, (error) => this.fail(error), stopping, log);
  }

  /** Consumes until it is stopped or must be replaced. It then finishes the batch in hand, commits and leaves the group. */
  async run(): Promise<void> {
    const watchdog = setInterval(() => this.watch(), this.heartbeatMs);
    await this.consume().catch((error: unknown) => {
      if (!this.stopping.aborted) this.tools.log.warn(`Reconnecting to Kafka: ${(error as Error).message}`);
    });
    this.ended = true;
    this.pipeline.close();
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
      partitionsConsumedConcurrently: 64,
      eachBatch: (payload) => this.take(payload),
    });
  }

  private take(payload: EachBatchPayload): Promise<void> {
    const batch = payload.batch as unknown as FetchedBatch;
    const { topic, partition } = batch;
    const lastOffset = batch.lastOffset();
    this.heartbeat ??= () => payload.heartbeat();
    return this.pipeline.add({
      records: recordsOfFetch(this.tools.names.topic(topic), batch),
      caughtUp: Number(lastOffset) + 1 >= Number(batch.highWatermark),
      onHandled: () => this.subscription.group && this.commits.mark(topic, partition, lastOffset),
    });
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
    this.assign(null);
    await this.pipeline.idle();
    await this.commits.flush();
    this.handingOver = false;
  }

  private assign(assignment: Assignment | null): void {
    this.joined = assignment !== null;
    this.lastActiveAt = Date.now();
    this.subscription.onAssignment?.(assignment ?? {});
  }
}
