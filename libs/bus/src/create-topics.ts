import { setTimeout as sleep } from 'node:timers/promises';
import { stateTopics, type Topic, topics } from '@hookyard/contracts';
import kafkajs, { type Admin, type IResourceConfigEntry } from 'kafkajs';

export interface TopicSettings {
  partitions: number;
  retentionMs: number;
  maxRecordBytes: number;
}

const { TOPIC } = kafkajs.ConfigResourceTypes;
const SET_ON_TOPIC = 1;
const all = Object.values(topics);

function entries(config: Record<string, string | number>): IResourceConfigEntry[] {
  return Object.entries(config).map(([name, value]) => ({ name, value: String(value) }));
}

function floors(topic: string, settings: TopicSettings): Record<string, number> {
  const size = { 'max.message.bytes': settings.maxRecordBytes };
  return stateTopics.includes(topic) ? size : { ...size, 'retention.ms': settings.retentionMs };
}

function configOf(topic: Topic, settings: TopicSettings, replicas: number): IResourceConfigEntry[] {
  return entries({
    ...floors(topic, settings),
    'cleanup.policy': stateTopics.includes(topic) ? 'compact' : 'delete',
    'min.insync.replicas': Math.max(1, replicas - 1),
    // The time of acceptance is the broker's, whatever a producer's clock says.
    'message.timestamp.type': 'LogAppendTime',
    // The broker then applies its size limit after decompression, and refuses a bomb to the producer's face.
    'compression.type': 'uncompressed',
    // Compaction leaves the open segment alone, and every process reads this topic whole as it starts.
    ...(stateTopics.includes(topic) && { 'segment.bytes': 16 * 2 ** 20 }),
  });
}

/** A limit that was raised since a topic was made must be raised there too. Nothing is ever lowered. */
async function raiseLimits(admin: Admin, settings: TopicSettings): Promise<void> {
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: all.map((name) => ({ type: TOPIC, name })),
  });
  for (const { resourceName: name, configEntries } of resources) {
    const tooLow = Object.entries(floors(name, settings)).filter(([setting, floor]) => {
      const value = Number(configEntries.find(({ configName }) => configName === setting)?.configValue);
      return value >= 0 && value < floor;
    });
    if (tooLow.length === 0) continue;
    // This request replaces the topic's whole configuration.
    const kept = configEntries
      .filter(({ configSource }) => (configSource as number) === SET_ON_TOPIC)
      .map(({ configName, configValue }) => [configName, configValue] as const);
    const config = entries(Object.fromEntries<string | number>([...kept, ...tooLow]));
    await admin.alterConfigs({
      validateOnly: false,
      resources: [{ type: TOPIC, name, configEntries: config }],
    });
  }
}

async function waitForLeaders(admin: Admin): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      // Only a partition's leader answers this.
      for (const topic of all) await admin.fetchTopicOffsets(topic);
      return;
    } catch (error) {
      if (tries === 50) throw error;
      await sleep(200);
    }
  }
}

export async function createTopics(admin: Admin, settings: TopicSettings): Promise<void> {
  const existing = await admin.listTopics();
  const missing = all.filter((topic) => !existing.includes(topic));
  if (missing.length > 0) {
    const replicationFactor = Math.min(3, (await admin.describeCluster()).brokers.length);
    await admin.createTopics({
      // KafkaJS's own wait races with the election of leaders.
      waitForLeaders: false,
      topics: missing.map((topic) => ({
        topic,
        numPartitions: stateTopics.includes(topic) ? 1 : settings.partitions,
        replicationFactor,
        configEntries: configOf(topic, settings, replicationFactor),
      })),
    });
  }
  await waitForLeaders(admin);
  await raiseLimits(admin, settings);
}
