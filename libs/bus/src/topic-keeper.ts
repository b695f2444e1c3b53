import { setTimeout as sleep } from 'node:timers/promises';
import { type Topic, topics } from '@hookyard/contracts';
import kafkajs, { type Admin, type IResourceConfigEntry } from 'kafkajs';
import type { Names } from './names.js';
import { faultsOf, planOf, type TopicConfig, type TopicSettings, unmetMinimums } from './topic-plan.js';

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

const { TOPIC } = kafkajs.ConfigResourceTypes;
const SET_ON_TOPIC = 1;
/** These settings decide how soon an erased record leaves the broker's disk. A topic that lacks them is given them. */
const ERASURE_SETTINGS = ['segment.ms', 'max.compaction.lag.ms'];
const ALL_TOPICS = Object.values(topics);

function entries(config: TopicConfig): IResourceConfigEntry[] {
  return Object.entries(config).map(([name, value]) => ({ name, value: String(value) }));
}

/** Ignores a refusal by the broker's ACLs or policies. `faults` then reports what is still wrong with the topic. */
function ignoreForbidden(error: unknown): void {
  const { errors = [error] } = error as { errors?: unknown[] };
  if (
    !errors.every((cause) =>
      /AUTHORIZATION_FAILED|POLICY_VIOLATION/.test(String((cause as { type?: string }).type)),
    )
  )
    throw error;
}

/** Makes Hookyard's topics, where it may, and checks them. */
export class TopicKeeper {
  constructor(
    private readonly admin: Admin,
    private readonly names: Names,
    private readonly settings: TopicSettings,
  ) {}

  /** Creates missing topics, and raises each limit that is below what the settings need. It never lowers one. */
  async prepare(): Promise<void> {
    if (!this.settings.manage) return;
    const present = await this.present();
    const missing = ALL_TOPICS.filter((topic) => !present.includes(topic));
    if (missing.length > 0) await this.create(missing).catch(ignoreForbidden);
    for (const { topic, name, config, own } of await this.describe()) {
      const unmet = unmetMinimums(topic, config, this.settings);
      const unset = Object.entries(planOf(topic, this.settings).config).filter(
        ([setting]) => ERASURE_SETTINGS.includes(setting) && !(setting in own),
      );
      if (unmet.length + unset.length === 0) continue;
      // This request replaces the topic's whole configuration.
      const configEntries = entries({ ...own, ...Object.fromEntries([...unset, ...unmet]) });
      await this.admin
        .alterConfigs({ validateOnly: false, resources: [{ type: TOPIC, name, configEntries }] })
        .catch(ignoreForbidden);
    }
  }

  /** Returns a sentence for each fault of the topics that keeps Hookyard from running. */
  async faults(): Promise<string[]> {
    const states = await this.describe();
    const missing = ALL_TOPICS.filter((topic) => !states.some((state) => state.topic === topic));
    const named = missing.map((topic) => this.names.of(topic)).join(', ');
    return [
      ...(missing.length > 0 ? [`These topics are missing, or hidden from this user: ${named}.`] : []),
      ...states.flatMap(({ topic, name, partitions, config }) =>
        faultsOf(topic, partitions, config, this.settings).map((need) => `The topic ${name} needs ${need}.`),
      ),
    ];
  }

  async describe(): Promise<TopicState[]> {
    const names = (await this.present()).map((topic) => this.names.of(topic));
    if (names.length === 0) return [];
    const metadata = await this.admin.fetchTopicMetadata({ topics: names });
    const { resources } = await this.admin.describeConfigs({
      includeSynonyms: false,
      resources: names.map((name) => ({ type: TOPIC, name })),
    });
    return resources.map(({ resourceName: name, configEntries }) => {
      const configOf = (chosen: typeof configEntries): TopicConfig =>
        Object.fromEntries(chosen.map(({ configName, configValue }) => [configName, configValue]));
      const partitions = metadata.topics.find((found) => found.name === name)?.partitions ?? [];
      return {
        topic: this.names.topic(name),
        name,
        partitions: partitions.length,
        replicas: Math.min(...partitions.map(({ replicas }) => replicas.length)),
        config: configOf(configEntries),
        own: configOf(configEntries.filter(({ configSource }) => (configSource as number) === SET_ON_TOPIC)),
      };
    });
  }

  async brokers(): Promise<number> {
    return (await this.admin.describeCluster()).brokers.length;
  }

  private async present(): Promise<Topic[]> {
    const names = await this.admin.listTopics();
    return ALL_TOPICS.filter((topic) => names.includes(this.names.of(topic)));
  }

  private async create(missing: Topic[]): Promise<void> {
    const replicationFactor = Math.min(3, await this.brokers());
    await this.admin.createTopics({
      // KafkaJS's own wait races with the election of leaders.
      waitForLeaders: false,
      topics: missing.map((topic) => {
        const { partitions, config } = planOf(topic, this.settings);
        return {
          topic: this.names.of(topic),
          numPartitions: partitions,
          replicationFactor,
          configEntries: entries({ ...config, 'min.insync.replicas': Math.max(1, replicationFactor - 1) }),
        };
      }),
    });
    for (let attempt = 1; ; attempt++) {
      try {
        // Only a partition's leader answers this, so it succeeds once every partition has one.
        for (const topic of missing) await this.admin.fetchTopicOffsets(this.names.of(topic));
        return;
      } catch (error) {
        if (attempt === 50) throw error;
        await sleep(200);
      }
    }
  }
}
