import type { Bus } from '@hookyard/bus';
import type { Topic } from '@hookyard/contracts';

/** Returns a function that says whether a key belongs to one of these partitions of a topic. */
export async function ownerOf(
  bus: Bus,
  topic: Topic,
  partitions: number[],
): Promise<(key: string) => boolean> {
  const partitionOf = await bus.partitioner(topic);
  return (key) => partitions.includes(partitionOf(key));
}
