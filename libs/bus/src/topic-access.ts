import { topics } from '@hookyard/contracts';
import type { Cluster } from 'kafkajs';
import type { Names } from './names.js';

/** A broker checks a user's rights before it looks for the partition, so asking for this one reads and writes nothing. */
const NO_PARTITION = 2 ** 31 - 1;

function isDenied(request: Promise<unknown>): Promise<boolean> {
  return request.then(
    () => false,
    (error: unknown) => (error as { type?: string }).type === 'TOPIC_AUTHORIZATION_FAILED',
  );
}

/** What this user may not do with Hookyard's topics, a sentence each. Otherwise that would show only at the first event. */
export async function deniedOperations(cluster: Cluster, names: Names): Promise<string[]> {
  const broker = await cluster.findBroker({ nodeId: String(cluster.getNodeIds()[0]) });
  const denied = { read: [] as string[], write: [] as string[] };
  for (const topic of Object.values(topics).map((own) => names.of(own))) {
    const fetch = { topic, partitions: [{ partition: NO_PARTITION, fetchOffset: '0', maxBytes: 1 }] };
    if (await isDenied(broker.fetch({ maxWaitTime: 0, topics: [fetch] }))) denied.read.push(topic);
    const produce = { topic, partitions: [{ partition: NO_PARTITION, messages: [{ value: null }] }] };
    if (await isDenied(broker.produce({ topicData: [produce] }))) denied.write.push(topic);
  }
  return Object.entries(denied).flatMap(([operation, list]) =>
    list.length > 0 ? [`this user is not authorized to ${operation} ${list.join(', ')}`] : [],
  );
}
