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

/** The limits that a topic must have at least. */
export function floors(topic: Topic, settings: TopicSettings): Record<string, number> {
  const size = { 'max.message.bytes': settings.maxRecordBytes };
  return stateTopics.includes(topic) ? size : { ...size, 'retention.ms': settings.retentionMs };
}

/** How a topic is made. */
export function planOf(topic: Topic, settings: TopicSettings): { partitions: number; config: TopicConfig } {
  const holdsState = stateTopics.includes(topic);
  const config = {
    ...floors(topic, settings),
    'cleanup.policy': holdsState ? 'compact' : 'delete',
    // The time of acceptance is the broker's, whatever a producer's clock says.
    'message.timestamp.type': 'LogAppendTime',
    // The broker then applies its size limit after decompression, and refuses a bomb to the producer's face.
    'compression.type': 'uncompressed',
    // Neither compaction nor retention touches the open segment, and what is erased must leave soon after its time.
    'segment.ms': DAY_MS,
    ...(holdsState && {
      // Every process reads this topic whole as it starts.
      'segment.bytes': 16 * 2 ** 20,
      // A quiet topic would otherwise keep the last state of what was deleted.
      'max.compaction.lag.ms': DAY_MS,
    }),
  };
  return { partitions: holdsState ? 1 : settings.partitions, config };
}

/** The floors that a topic's configuration is under. A negative limit is none. */
export function unmetFloors(topic: Topic, config: TopicConfig, settings: TopicSettings): [string, number][] {
  return Object.entries(floors(topic, settings)).filter(
    ([name, floor]) => Number(config[name]) >= 0 && Number(config[name]) < floor,
  );
}

/** What about a topic would lose data, each as what it needs. */
export function faultsOf(
  topic: Topic,
  partitions: number,
  config: TopicConfig,
  settings: TopicSettings,
): string[] {
  const policy = planOf(topic, settings).config['cleanup.policy'] ?? '';
  return [
    ...unmetFloors(topic, config, settings).map(([name, floor]) => `${name} of at least ${floor}`),
    ...(config['cleanup.policy'] === policy ? [] : [`cleanup.policy=${policy}`]),
    ...(stateTopics.includes(topic) && partitions > 1 ? ['exactly one partition'] : []),
  ];
}
