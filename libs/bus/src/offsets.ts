import type { IncomingRecord, Place, Topic } from '@hookyard/contracts';
import type { Cluster, Kafka } from 'kafkajs';
import type { Fetched } from './fetching.js';
import type { Names } from './names.js';
import { recordsOf } from './read-batches.js';

const METADATA_MAX_AGE_MS = 60_000;

/**
 * Asks for end offsets, partitions and single records. It uses the class under KafkaJS's admin client, because that
 * client takes two requests for an offset, and its calls overwrite each other's metadata when they overlap.
 */
export class Offsets {
  readonly cluster: Cluster;

  constructor(
    kafka: Kafka,
    private readonly names: Names,
  ) {
    const create = Object.getOwnPropertySymbols(kafka).find(
      ({ description }) => description === 'private:Kafka:createCluster',
    );
    const factories = kafka as unknown as Record<symbol, ((options: object) => Cluster) | undefined>;
    const cluster =
      create && factories[create]?.({ allowAutoTopicCreation: false, metadataMaxAge: METADATA_MAX_AGE_MS });
    if (!cluster) throw new Error('This is not the version of KafkaJS that Hookyard was built for.');
    this.cluster = cluster;
  }

  async connect(topics: Topic[]): Promise<void> {
    await this.cluster.connect();
    await this.cluster.addMultipleTargetTopics(topics.map((topic) => this.names.of(topic)));
  }

  async end(topic: Topic, partition: number): Promise<number> {
    const ask = async (): Promise<number> => {
      const [answer] = await this.cluster.fetchTopicsOffset([
        { topic: this.names.of(topic), partitions: [{ partition }], fromBeginning: false },
      ]);
      const offset = answer?.partitions[0]?.offset;
      if (offset === undefined) throw new Error(`${topic} has no leader`);
      return Number(offset);
    };
    // The leader may have moved.
    return ask().catch(() => this.cluster.refreshMetadata().then(ask));
  }

  /**
   * The records from an offset on, and the offset to go on from. Undefined if the topic has none there. However few
   * bytes are asked for, the broker sends the batch that holds it.
   */
  async fetch(
    { topic, partition, offset }: Omit<Place, 'at'>,
    maxBytes: number,
  ): Promise<{ records: IncomingRecord[]; next: number } | undefined> {
    const leader = (await this.partitions(topic)).find(
      ({ partitionId }) => partitionId === partition,
    )?.leader;
    if (leader === undefined) return undefined;
    const broker = await this.cluster.findBroker({ nodeId: String(leader) });
    const topics = [
      { topic: this.names.of(topic), partitions: [{ partition, fetchOffset: String(offset), maxBytes }] },
    ];
    try {
      const { responses } = (await broker.fetch({ maxWaitTime: 0, topics })) as Fetched;
      const batches = responses[0]?.partitions[0]?.messages ?? [];
      const last = batches.at(-1);
      return (
        last && { records: recordsOf({ topic, partition, offset }, batches), next: Number(last.offset) + 1 }
      );
    } catch (error) {
      if ((error as Error).name === 'KafkaJSOffsetOutOfRange') return undefined;
      throw error;
    }
  }

  async partitions(topic: Topic): Promise<ReturnType<Cluster['findTopicPartitionMetadata']>> {
    await this.cluster.refreshMetadata();
    return this.cluster.findTopicPartitionMetadata(this.names.of(topic));
  }

  close(): Promise<void> {
    return this.cluster.disconnect();
  }
}
