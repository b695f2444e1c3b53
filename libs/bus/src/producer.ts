import { setTimeout as sleep } from 'node:timers/promises';
import { Batcher } from '@hookyard/async';
import { Outage, type OutgoingRecord, type Topic } from '@hookyard/contracts';
import type { Kafka, Producer as KafkaProducer, TopicMessages } from 'kafkajs';
import { createPartitioner } from './client.js';
import { fromKafka } from './deadline.js';
import { type KeyMessage, keyMessage } from './kafkajs/index.js';
import type { Names } from './names.js';

const REQUEST_BYTES = 2 ** 20;
/** KafkaJS takes quadratic time to sort a request's keys into partitions, so a request holds no more records than this. */
const REQUEST_RECORDS = 2000;
const MAX_WAITING_BYTES = 128 * 2 ** 20;
const DEADLINE_MS = 6000;
const MAX_ATTEMPTS = 4;

function* requestsOf(records: OutgoingRecord[]): Generator<OutgoingRecord[]> {
  let request: OutgoingRecord[] = [];
  let bytes = 0;
  for (const record of records) {
    if (request.length === REQUEST_RECORDS || (bytes > 0 && bytes + record.value.length > REQUEST_BYTES)) {
      yield request;
      [request, bytes] = [[], 0];
    }
    request.push(record);
    bytes += record.value.length;
  }
  yield request;
}

/** Keeps one request in flight, so records stay in order and callers share the broker's disk sync. */
export class Producer {
  private readonly producer: KafkaProducer;
  private readonly batcher = new Batcher<OutgoingRecord[]>((calls) => this.flush(calls.flat()), {
    failTogether: true,
  });
  private waitingBytes = 0;

  constructor(
    kafka: Kafka,
    private readonly names: Names,
  ) {
    // KafkaJS's idempotent producer loses its sequence after an error. Consumers drop repeats by id instead.
    // KafkaJS's own retries are off too, as they skip each broker that has answered once. When a partition moves to
    // such a broker, they report
    // success for records that they never sent.
    this.producer = kafka.producer({
      idempotent: false,
      retry: { retries: 0 },
      allowAutoTopicCreation: false,
      createPartitioner,
    });
  }

  async connect(): Promise<void> {
    await fromKafka(this.producer.connect(), DEADLINE_MS);
  }

  /** Resolves once every in-sync replica has the records. After a failure, any of them may have been kept. */
  async publish(records: OutgoingRecord[]): Promise<void> {
    if (records.length === 0) return;
    if (this.waitingBytes > MAX_WAITING_BYTES)
      throw new Outage('Kafka', new Error('too many writes are waiting for it'));
    const bytes = records.reduce((sum, record) => sum + record.value.length, 0);
    this.waitingBytes += bytes;
    try {
      await this.batcher.add(records);
    } finally {
      this.waitingBytes -= bytes;
    }
  }

  async close(): Promise<void> {
    await this.batcher.idle();
    await this.producer.disconnect();
  }

  private async flush(records: OutgoingRecord[]): Promise<void> {
    for (const request of requestsOf(records)) {
      const byTopic = new Map<Topic, Map<string, KeyMessage>>();
      for (const { topic, key, value } of request) {
        let byKey = byTopic.get(topic);
        if (!byKey) byTopic.set(topic, (byKey = new Map<string, KeyMessage>()));
        let message = byKey.get(key);
        if (!message) byKey.set(key, (message = keyMessage(key)));
        message.values.push(value);
      }
      const topicMessages = Array.from(byTopic, ([topic, byKey]) => ({
        topic: this.names.of(topic),
        messages: [...byKey.values()],
      }));
      await fromKafka(this.send(topicMessages, Date.now() + DEADLINE_MS), DEADLINE_MS);
    }
  }

  /** Each attempt sends everything again, so a record may be written twice. */
  private async send(topicMessages: TopicMessages[], deadline: number): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.producer.sendBatch({ topicMessages, acks: -1, timeout: DEADLINE_MS });
      } catch (error) {
        const pauseMs = 50 * 2 ** attempt;
        if (attempt === MAX_ATTEMPTS || Date.now() + pauseMs > deadline) throw error;
        await sleep(pauseMs);
      }
    }
  }
}
