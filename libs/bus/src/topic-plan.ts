import { stateTopics, type Topic } from '@hookyard/contracts';

export interface TopicSettings {
  partitions: number;
  retentionMs: number;
  maxRecordBytes: number;
  /** Whether Hookyard may make topics and raise their limits. */
  manage: boolean;
}

export type TopicConfig = Record<string, string | number>;

const DAY_MS = 86_400_000;

/** The lowest values that a topic's limits may have. */
function minimumsOf(topic: Topic, settings: TopicSettings): Record<string, number> {
  const size = { 'max.message.bytes': settings.maxRecordBytes };
  return stateTopics.includes(topic) ? size : { ...size, 'retention.ms': settings.retentionMs };
}

/** The partitions and the configuration that a topic is created with. */
export function planOf(topic: Topic, settings: TopicSettings): { partitions: number; config: TopicConfig } {
  const holdsState = stateTopics.includes(topic);
  const config = {
    ...minimumsOf(topic, settings),
    'cleanup.policy': holdsState ? 'compact' : 'delete',
    // The time of acceptance is the broker's, whatever a producer's clock says.
    'message.timestamp.type': 'LogAppendTime',
    // The broker then applies its size limit after decompression, and refuses a batch that expands past it.
    'compression.type': 'uncompressed',
    // Neither compaction nor retention touches the open segment, so it is closed daily, to let erased records go.
    'segment.ms': DAY_MS,
    ...(holdsState && {
      // Every process reads this topic whole as it starts. Small segments are compacted sooner, which keeps it short.
      'segment.bytes': 16 * 2 ** 20,
      // A quiet topic would otherwise keep the last state of what was deleted.
      'max.compaction.lag.ms': DAY_MS,
    }),
  };
  return { partitions: holdsState ? 1 : settings.partitions, config };
}

/** The minimums that a topic's configuration does not reach. To Kafka, a negative value means no limit. */
export function unmetMinimums(
  topic: Topic,
  config: TopicConfig,
  settings: TopicSettings,
): [string, number][] {
  return Object.entries(minimumsOf(topic, settings)).filter(
    ([name, minimum]) => Number(config[name]) >= 0 && Number(config[name]) < minimum,
  );
}

/** Lists what a topic needs and lacks, such as `cleanup.policy=compact`. Data could be lost without any of these. */
export function faultsOf(
  topic: Topic,
  partitions: number,
  config: TopicConfig,
  settings: TopicSettings,
): string[] {
  const policy = planOf(topic, settings).config['cleanup.policy'] ?? '';
  return [
    ...unmetMinimums(topic, config, settings).map(([name, minimum]) => `${name} of at least ${minimum}`),
    ...(config['cleanup.policy'] === policy ? [] : [`cleanup.policy=${policy}`]),
    ...(stateTopics.includes(topic) && partitions > 1 ? ['exactly one partition'] : []),
  ];
}
