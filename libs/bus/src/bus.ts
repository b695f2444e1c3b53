import {
  type IncomingRecord,
  type OutgoingRecord,
  type Place,
  type Topic,
  topics,
} from '@hookyard/contracts';
import type { Kafka } from 'kafkajs';
import type { Logger } from 'pino';
import { createClient, createPartitioner } from './client.js';
import { Consumer, type Subscription } from './consumer.js';
import { createTopics, type TopicSettings } from './create-topics.js';
import { Offsets } from './offsets.js';
import { fromKafka } from './patience.js';
import { Producer } from './producer.js';

const QUERY_DEADLINE_MS = 4000;

/** A process's one way to Kafka. Every failure of Kafka comes out as an `Outage`. */
export class Bus {
  private readonly kafka: Kafka;
  private readonly offsets: Offsets;
  private readonly producer: Producer;

  constructor(
    brokers: string[],
    private readonly log: Logger,
  ) {
    this.kafka = createClient(brokers, log);
    this.offsets = new Offsets(this.kafka);
    this.producer = new Producer(this.kafka);
  }

  /** Connects, and makes the topics that are missing. */
  async open(settings: TopicSettings): Promise<void> {
    const admin = this.kafka.admin();
    await fromKafka(admin.connect(), 15_000);
    await fromKafka(
      createTopics(admin, settings).finally(() => admin.disconnect()),
      60_000,
    );
    await fromKafka(this.offsets.connect(Object.values(topics)), 15_000);
    await this.producer.connect();
  }

  publish(records: OutgoingRecord[]): Promise<void> {
    return this.producer.publish(records);
  }

  subscribe(subscription: Subscription): Consumer {
    return new Consumer(this.kafka, subscription, this.log.child({ consumer: subscription.group ?? 'view' }));
  }

  /** The offset that a partition's next record will get. */
  endOffset(topic: Topic, partition = 0): Promise<number> {
    return fromKafka(this.offsets.end(topic, partition), QUERY_DEADLINE_MS);
  }

  /** One record, unless its topic no longer has it. */
  async read(place: Place): Promise<IncomingRecord | undefined> {
    const record = await fromKafka(this.offsets.read(place), QUERY_DEADLINE_MS);
    return record?.at === place.at ? record : undefined;
  }

  /** A function that gives the partition which a key is written to. */
  async partitioner(topic: Topic): Promise<(key: string) => number> {
    const partitionMetadata = await fromKafka(this.offsets.partitions(topic), QUERY_DEADLINE_MS);
    const partition = createPartitioner();
    return (key) => partition({ topic, partitionMetadata, message: { key, value: null } });
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.producer.close(), this.offsets.close()]);
  }
}
