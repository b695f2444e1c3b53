import type { Cluster, Kafka } from 'kafkajs';

const METADATA_MAX_AGE_MS = 60_000;

/** Makes a `Cluster`, the class under every KafkaJS client. KafkaJS keeps its factory behind a private symbol. */
export function createCluster(kafka: Kafka): Cluster {
  const symbol = Object.getOwnPropertySymbols(kafka).find(
    ({ description }) => description === 'private:Kafka:createCluster',
  );
  const factories = kafka as unknown as Record<symbol, ((options: object) => Cluster) | undefined>;
  const cluster =
    symbol && factories[symbol]?.({ allowAutoTopicCreation: false, metadataMaxAge: METADATA_MAX_AGE_MS });
  if (!cluster) throw new Error('This is not the version of KafkaJS that Hookyard was built for.');
  return cluster;
}

/** KafkaJS's types leave out this method's argument, without which it lists every topic, and the id in its answer. */
export async function clusterIdOf(cluster: Cluster, someTopic: string): Promise<string | null> {
  const asked = cluster as unknown as {
    metadata(about: { topics: string[] }): Promise<{ clusterId: string | null }>;
  };
  return (await asked.metadata({ topics: [someTopic] })).clusterId;
}
