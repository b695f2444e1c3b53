import { randomUUID } from 'node:crypto';
import { Batcher, pause, retryThroughOutage } from '@hookyard/async';
import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type { Consumer as KafkaConsumer, EachBatchPayload, Kafka } from 'kafkajs';
import type { Logger } from 'pino';
import { Commits } from './commits.js';
import { fromKafka } from './deadline.js';
import { type FetchedBatch, recordsOfFetch } from './kafkajs/index.js';
import type { Names } from './names.js';

export type Assignment = Partial<Record<Topic, number[]>>;

export interface Subscription {
  /** With no group, this process reads every partition from its start, and commits nothing. */
  group: string | null;
  topics: readonly Topic[];
  /** Gets the records of one fetch. It is called again with them for as long as it throws a `SystemFault`. */
  handle: (records: IncomingRecord[]) => Promise<void> | void;
  /** How long to wait after catching up, given the size of the last batch. Waiting makes the next batch larger. */
  restMs?: (records: number) => number;
  /** The most bytes that a fetch brings of one partition. A whole fetch brings at most three times as many. */
  fetchBytes?: number;
  onAssignment?: (assignment: Assignment) => void;
}

/** A member hears of a rebalance only in the answer to a heartbeat, so these are frequent. */
const HEARTBEATS_PER_SESSION = 10;
const STALL_MS = 30_000;

/** Hands batches to a handler and commits after it. It replaces a KafkaJS consumer that crashes or stalls. */
export class Consumer {
  private readonly stopping = new AbortController();
  private readonly batcher = new Batcher<FetchedBatch>((batches) => this.handle(batches));
  private readonly heartbeatMs: number;
  private readonly running: Promise<void>;
  private joined = false;
  private handling = false;
  private lastActiveAt = Date.now();

  constructor(
    private readonly kafka: Kafka,
    private readonly names: Names,
    private readonly subscription: Subscription,
    private readonly sessionMs: number,
    private readonly log: Logger,
  ) {
    this.heartbeatMs = sessionMs / HEARTBEATS_PER_SESSION;
    this.running = this.supervise();
  }

  get ready(): boolean {
    return this.joined;
  }

  /** Finishes the batch in hand, commits it and leaves the group. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async supervise(): Promise<void> {
    const { signal } = this.stopping;
    const { fetchBytes = 2 ** 20 } = this.subscription;
    while (!signal.aborted) {
      const consumer = this.kafka.consumer({
        groupId: this.names.group(this.subscription.group ?? `view.${randomUUID()}`),
        allowAutoTopicCreation: false,
        sessionTimeout: this.sessionMs,
        rebalanceTimeout: 25_000,
        heartbeatInterval: this.heartbeatMs,
        // An idle consumer sends heartbeats only between two fetches.
        maxWaitTimeInMs: this.heartbeatMs,
        maxBytesPerPartition: fetchBytes,
        maxBytes: 3 * fetchBytes,
        retry: { retries: 3, restartOnFailure: () => Promise.resolve(false) },
      });
      const commits = new Commits(consumer, this.log);
      await this.consume(consumer, commits).catch((error: unknown) => {
        if (!signal.aborted) this.log.warn(`Reconnecting to Kafka: ${(error as Error).message}`);
      });
      this.assign(null);
      await this.batcher.idle();
      await commits.flush();
      await fromKafka(consumer.disconnect(), 5000).catch(() => undefined);
      await pause(1000, signal);
    }
  }

  /** Resolves when asked to stop, and rejects when this KafkaJS consumer must be replaced. */
  private async consume(consumer: KafkaConsumer, commits: Commits): Promise<void> {
    const { events } = consumer;
    const { signal } = this.stopping;
    let ended = false;
    let watchdog: NodeJS.Timeout | undefined;
    let onStop = (): void => undefined;
    const eachBatch = async (payload: EachBatchPayload): Promise<void> => {
      if (ended) return;
      // KafkaJS has no heartbeat of its own while a batch is handled.
      const heartbeat = setInterval(() => void payload.heartbeat().catch(() => undefined), this.heartbeatMs);
      const batch = payload.batch as unknown as FetchedBatch;
      await this.batcher.add(batch).finally(() => clearInterval(heartbeat));
      if (this.subscription.group) commits.mark(batch.topic, batch.partition, batch.lastOffset());
    };
    const run = async (): Promise<void> => {
      await consumer.connect();
      await consumer.subscribe({
        topics: this.subscription.topics.map((topic) => this.names.of(topic)),
        fromBeginning: true,
      });
      // Every partition of a fetch is started at once, so that the batcher joins them into one call.
      if (!ended) await consumer.run({ autoCommit: false, partitionsConsumedConcurrently: 64, eachBatch });
    };
    this.lastActiveAt = Date.now();
    await new Promise<void>((resolve, reject) => {
      signal.addEventListener('abort', (onStop = () => resolve()));
      consumer.on(events.CRASH, ({ payload }) => reject(payload.error));
      consumer.on(events.FETCH, () => (this.lastActiveAt = Date.now()));
      // When a join fails because the coordinator has moved, KafkaJS fetches on under its old membership and says nothing.
      // Code that waits for the assignment would then wait for ever, so the consumer is replaced.
      consumer.on(events.FETCH_START, () => {
        if (!this.joined) reject(new Error('the consumer did not rejoin its group'));
      });
      consumer.on(events.GROUP_JOIN, ({ payload }) => {
        const assigned = Object.entries(payload.memberAssignment);
        if (!ended)
          this.assign(Object.fromEntries(assigned.map(([name, own]) => [this.names.topic(name), own])));
      });
      consumer.on(events.REBALANCING, () => {
        if (!ended) this.assign(null);
        void commits.flush();
      });
      watchdog = setInterval(() => {
        if (!this.handling && Date.now() - this.lastActiveAt > STALL_MS)
          reject(new Error('the consumer stalled'));
      }, 5000);
      run().catch(reject);
    }).finally(() => {
      ended = true;
      clearInterval(watchdog);
      signal.removeEventListener('abort', onStop);
    });
  }

  private assign(assignment: Assignment | null): void {
    this.joined = assignment !== null;
    this.lastActiveAt = Date.now();
    this.subscription.onAssignment?.(assignment ?? {});
  }

  private async handle(batches: FetchedBatch[]): Promise<void> {
    const { handle, restMs } = this.subscription;
    const records = batches.flatMap((batch) => recordsOfFetch(this.names.topic(batch.topic), batch));
    if (records.length === 0) return;
    this.handling = true;
    try {
      await retryThroughOutage(async () => handle(records), this.log, this.stopping.signal);
      if (restMs && batches.every((batch) => batch.offsetLag() === '0'))
        await pause(restMs(records.length), this.stopping.signal);
    } finally {
      this.handling = false;
      this.lastActiveAt = Date.now();
    }
  }
}
