import { stateTopics, type Topic } from '@hookyard/contracts';

export interface TopicSettings {
  partitions: number;
  retentionMs: number;
  maxRecordBytes: number;
  /** Whether Hookyard may make topics and change their settings. */
  manage: boolean;
  /** The replicas of a new topic. By default it gets three, or as many as a smaller cluster has brokers. */
  replicas?: number;
  /** How many brokers the operator has named. The cluster is taken to have at least as many. */
  namedBrokers?: number;
}

export type TopicConfig = Record<string, string | number>;

/** Settings that a topic can do without if the broker refuses them. Each lists its values, with the best one first. */
export type Preferences = Record<string, [string | number, ...(string | number)[]]>;

export interface WantedConfig {
  required: TopicConfig;
  /** The ones that matter most come first. */
  preferred: Preferences;
}

export interface TopicState {
  topic: Topic;
  name: string;
  partitions: number;
  /** The number of replicas of its least replicated partition. */
  replicas: number;
  config: TopicConfig;
  /** The settings that are set on the topic itself, and not inherited from the broker. */
  own: TopicConfig;
}

export const USUAL_REPLICAS = 3;
export const DAY_MS = 86_400_000;
export const MIB = 2 ** 20;
/** These settings decide how soon an erased record leaves the broker's disk. A topic that lacks them is given them. */
const ERASURE_SETTINGS = ['segment.ms', 'max.compaction.lag.ms'];

/** The lowest values that a topic's limits may have. */
function minimumsOf(topic: Topic, settings: TopicSettings): Record<string, number> {
  const size = { 'max.message.bytes': settings.maxRecordBytes };
  return stateTopics.includes(topic) ? size : { ...size, 'retention.ms': settings.retentionMs };
}

function cleanupPolicyOf(topic: Topic): string {
  return stateTopics.includes(topic) ? 'compact' : 'delete';
}

/** A write is acknowledged once two brokers have it, where that still lets one of the topic's brokers be away. */
function inSyncOf(replicas: number): number {
  return replicas < USUAL_REPLICAS ? 1 : 2;
}

/** The partitions and the configuration that a topic is created with. */
export function planOf(
  topic: Topic,
  settings: TopicSettings,
  replicas: number,
): WantedConfig & { partitions: number } {
  const holdsState = stateTopics.includes(topic);
  return {
    partitions: holdsState ? 1 : settings.partitions,
    required: { ...minimumsOf(topic, settings), 'cleanup.policy': cleanupPolicyOf(topic) },
    preferred: {
      // A broker may fix the first three at safe values and refuse them here. `faultsOf` finds one that is not safe.
      'min.insync.replicas': [inSyncOf(replicas)],
      ...(!holdsState && { 'retention.bytes': [-1] }),
      'unclean.leader.election.enable': ['false'],
      // The time of acceptance is the broker's, whatever a producer's clock says.
      'message.timestamp.type': ['LogAppendTime'],
      // Neither compaction nor retention touches the open segment, so it is closed daily, to let erased records go.
      'segment.ms': [DAY_MS],
      ...(holdsState && {
        // A quiet topic would otherwise keep the last state of what was deleted.
        'max.compaction.lag.ms': [DAY_MS, 7 * DAY_MS],
        // Every process reads this topic whole as it starts. Small segments are compacted sooner, which keeps it short.
        // Confluent Cloud allows none under 50 MiB.
        'segment.bytes': [16 * MIB, 50 * MIB],
      }),
      // The broker then applies its size limit after decompression, and refuses a batch that expands past it.
      'compression.type': ['uncompressed'],
    },
  };
}

/** A setting that keeps a topic from losing records that the broker has acknowledged. */
interface Safeguard {
  name: string;
  value: string | number;
  isMet: boolean;
  /** What a message calls it, if not `name=value`. */
  need?: string;
}

/** The safeguards that matter to this topic. Those that its broker does not have, as Redpanda lacks some, are left out. */
function safeguardsOf({ topic, replicas, config }: TopicState): Safeguard[] {
  const safeguards: Safeguard[] = [];
  // A compacted topic is never trimmed by size.
  if (!stateTopics.includes(topic))
    safeguards.push({ name: 'retention.bytes', value: -1, isMet: Number(config['retention.bytes']) < 0 });
  // A lone replica has no other that could take over with fewer records.
  if (replicas > 1) {
    const name = 'unclean.leader.election.enable';
    safeguards.push({ name, value: 'false', isMet: String(config[name]).toLowerCase() === 'false' });
  }
  const [name, least] = ['min.insync.replicas', inSyncOf(replicas)];
  if (least > 1) {
    const [has, need] = [Number(config[name]), `${name} of at least ${least}`];
    safeguards.push({ name, value: Math.max(has, least), isMet: has >= least, need });
  }
  return safeguards.filter((safeguard) => safeguard.name in config);
}

/** The limits that are too low, and the safeguards that are not met. To Kafka, a negative limit means none. */
function unmetOf(state: TopicState, settings: TopicSettings): Safeguard[] {
  const limits = Object.entries(minimumsOf(state.topic, settings)).map(([name, value]) => {
    const has = Number(state.config[name]);
    return { name, value, isMet: !(has >= 0 && has < value), need: `${name} of at least ${value}` };
  });
  return [...limits, ...safeguardsOf(state)].filter(({ isMet }) => !isMet);
}

/** The safeguards that a topic meets only through the broker's defaults, which can change under it. */
export function inheritedSafeguards(state: TopicState): TopicConfig {
  const inherited = safeguardsOf(state).filter(({ name, isMet }) => isMet && !(name in state.own));
  return Object.fromEntries(inherited.map(({ name, value }) => [name, value]));
}

/** What to set on a topic that exists. No change makes it keep less, or acknowledge a write sooner. */
export function changesOf(state: TopicState, settings: TopicSettings): WantedConfig {
  const inherited = Object.entries(inheritedSafeguards(state));
  const erasure = Object.entries(planOf(state.topic, settings, state.replicas).preferred).filter(
    ([name]) => ERASURE_SETTINGS.includes(name) && !(name in state.own),
  );
  return {
    required: Object.fromEntries(unmetOf(state, settings).map(({ name, value }) => [name, value])),
    preferred: {
      ...Object.fromEntries(inherited.map(([name, value]): [string, Preferences[string]] => [name, [value]])),
      ...Object.fromEntries(erasure),
    },
  };
}

/** Lists what a topic needs and lacks, such as `cleanup.policy=compact`. Data could be lost without any of these. */
export function faultsOf(state: TopicState, settings: TopicSettings): string[] {
  const { topic, partitions, config } = state;
  const policy = cleanupPolicyOf(topic);
  return [
    ...unmetOf(state, settings).map(({ name, value, need }) => need ?? `${name}=${value}`),
    ...(config['cleanup.policy'] === policy ? [] : [`cleanup.policy=${policy}`]),
    ...(stateTopics.includes(topic) && partitions > 1 ? ['exactly one partition'] : []),
  ];
}
