import type { Topic } from '@hookyard/contracts';
import type { Kafka } from 'kafkajs';
import { fromKafka } from '../deadline.js';
import type { Names } from '../names.js';
import { type Progress, progressIn } from './progress.js';

const DEADLINE_MS = 5000;

/** Reads a group's commits, and gives a function that finds the progress which came with one. KafkaJS's consumer drops it. */
export async function readLastProgress(
  kafka: Kafka,
  names: Names,
  group: string,
  topics: readonly Topic[],
): Promise<(topic: Topic, partition: number, committed: number) => Progress | undefined> {
  const admin = kafka.admin();
  const asked = { groupId: names.group(group), topics: topics.map((topic) => names.of(topic)) };
  const asking = admin.connect().then(() => admin.fetchOffsets(asked));
  const commits = await fromKafka(
    asking.finally(() => admin.disconnect()),
    DEADLINE_MS,
  );
  return (topic, partition, committed) => {
    const { partitions = [] } = commits.find((each) => each.topic === names.of(topic)) ?? {};
    return progressIn(partitions.find((each) => each.partition === partition)?.metadata ?? null, committed);
  };
}
