import { setTimeout as sleep } from 'node:timers/promises';
import { type Topic, topics } from '@hookyard/contracts';
import kafkajs, { type Admin } from 'kafkajs';
import type { Names } from './names.js';
import { fitConfig, type TopicRefusal } from './topic-fitting.js';
import {
  changesOf,
  faultsOf,
  planOf,
  type TopicConfig,
  type TopicSettings,
  type TopicState,
  type WantedConfig,
} from './topic-plan.js';
import { chooseReplicas } from './topic-replicas.js';
import { alteration, creation, objectionIn, type TopicRequest } from './topic-requests.js';

const { TOPIC } = kafkajs.ConfigResourceTypes;
const SET_ON_TOPIC = 1;
const ALL_TOPICS = Object.values(topics);
/** How often, and how far apart, the brokers are asked whether a change has reached them. */
const [LOOKS, LOOK_EVERY_MS] = [50, 200];

/** What is wrong with the topics. Hookyard runs only if there is nothing. */
export interface TopicFaults {
  /** The topics that are missing, or hidden from this user. */
  missing: string[];
  /** The topics that could lose data, each with what it lacks, and the settings that give it as much of that as settings can. */
  unsafe: { name: string; needs: string[]; mend: TopicConfig }[];
}

/** Gathers the names of the topics that want the same, so that one request serves them all. */
function alike<Wanted>(wants: [name: string, Wanted][]): { names: string[]; wanted: Wanted }[] {
  const groups = new Map<string, { names: string[]; wanted: Wanted }>();
  for (const [name, wanted] of wants) {
    const key = JSON.stringify(wanted);
    groups.set(key, { names: [...(groups.get(key)?.names ?? []), name], wanted });
  }
  return [...groups.values()];
}

/** Sends the best configuration that the broker takes. `done` lists the topics that got it. */
async function apply(
  subject: Pick<TopicRefusal, 'names' | 'action'>,
  wanted: WantedConfig,
  request: TopicRequest,
): Promise<{ done: string[]; refusals: TopicRefusal[] }> {
  const fitted = await fitConfig(wanted, async (config) => objectionIn(await request(config, true))?.reason);
  if ('reason' in fitted) return { done: [], refusals: [{ ...subject, ...fitted }] };
  if (Object.keys(fitted.config).length === 0) return { done: [], refusals: [] };
  const refused = await request(fitted.config, false);
  const reason = objectionIn(refused)?.reason;
  const names = refused.map(({ name }) => name);
  return {
    done: subject.names.filter((name) => !names.includes(name)),
    refusals: reason === undefined ? [] : [{ ...subject, names, reason, most: {} }],
  };
}

/** Makes Hookyard's topics, where it may, and checks them. */
export class TopicKeeper {
  constructor(
    private readonly admin: Admin,
    private readonly names: Names,
    private readonly settings: TopicSettings,
  ) {}

  /**
   * Creates missing topics, and mends the settings with which one could lose data. It returns what the broker objected to.
   * What the user's ACLs forbid is left undone without a word, and `faults` then finds it.
   */
  async prepare(): Promise<TopicRefusal[]> {
    if (!this.settings.manage) return [];
    return [...(await this.create()), ...(await this.mend())];
  }

  async faults(): Promise<TopicFaults> {
    const states = await this.describe();
    const missing = ALL_TOPICS.filter((topic) => !states.some((state) => state.topic === topic));
    return {
      missing: missing.map((topic) => this.names.of(topic)),
      unsafe: states
        .map((state) => ({
          name: state.name,
          needs: faultsOf(state, this.settings),
          mend: changesOf(state, this.settings).required,
        }))
        .filter(({ needs }) => needs.length > 0),
    };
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

  /** How many brokers are up. */
  async brokers(): Promise<number> {
    return (await this.admin.describeCluster()).brokers.length;
  }

  private async present(): Promise<Topic[]> {
    const names = await this.admin.listTopics();
    return ALL_TOPICS.filter((topic) => names.includes(this.names.of(topic)));
  }

  private async create(): Promise<TopicRefusal[]> {
    const { admin, settings } = this;
    const present = await this.present();
    const missing = ALL_TOPICS.filter((topic) => !present.includes(topic));
    if (missing.length === 0) return [];
    const replicas = await chooseReplicas(
      admin,
      missing.map((topic) => this.names.of(topic)),
      settings,
    );
    if (typeof replicas !== 'number') return [replicas];
    const plans = alike(missing.map((topic) => [this.names.of(topic), planOf(topic, settings, replicas)]));
    const all: TopicRefusal[] = [];
    for (const { names, wanted } of plans) {
      const request = creation(admin, names, wanted.partitions, replicas);
      const { done, refusals } = await apply({ names, action: 'create' }, wanted, request);
      await this.waitForLeaders(done);
      all.push(...refusals);
    }
    return all;
  }

  private async mend(): Promise<TopicRefusal[]> {
    const changes = alike(
      (await this.describe()).map((state) => [
        state.name,
        { own: state.own, ...changesOf(state, this.settings) },
      ]),
    );
    const [all, mended]: [TopicRefusal[], string[]] = [[], []];
    for (const { names, wanted } of changes) {
      const isUnsafe = Object.keys(wanted.required).length > 0;
      if (!isUnsafe && Object.keys(wanted.preferred).length === 0) continue;
      const request = alteration(this.admin, names, wanted.own);
      const { done, refusals } = await apply({ names, action: 'change' }, wanted, request);
      if (!isUnsafe) continue;
      all.push(...refusals);
      mended.push(...done);
    }
    if (mended.length > 0) await this.waitUntilMended(mended);
    return all;
  }

  private async waitForLeaders(names: string[]): Promise<void> {
    for (let look = 1; ; look++) {
      try {
        // Only a partition's leader answers this, so it succeeds once every partition has one.
        for (const name of names) await this.admin.fetchTopicOffsets(name);
        return;
      } catch (error) {
        if (look === LOOKS) throw error;
        await sleep(LOOK_EVERY_MS);
      }
    }
  }

  /** A broker describes a topic as it was until the controller's change reaches it. */
  private async waitUntilMended(names: string[]): Promise<void> {
    for (let look = 1; look < LOOKS; look++) {
      const { unsafe } = await this.faults();
      if (!unsafe.some(({ name, mend }) => names.includes(name) && Object.keys(mend).length > 0)) return;
      await sleep(LOOK_EVERY_MS);
    }
  }
}
