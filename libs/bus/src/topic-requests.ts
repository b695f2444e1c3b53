import kafkajs, { type Admin, type IResourceConfigEntry } from 'kafkajs';
import { type Refusal, refusalsOf } from './kafkajs/index.js';
import type { TopicConfig } from './topic-plan.js';

/** Sends one configuration for some topics, and gives the broker's refusals. With `validateOnly` it changes nothing. */
export type TopicRequest = (config: TopicConfig, validateOnly: boolean) => Promise<Refusal[]>;

/** The user's ACLs forbid the request, whatever is in it. */
const DENIED = /_AUTHORIZATION_FAILED$/;
/** The broker objects to what is in the request. */
const OBJECTED =
  /^(POLICY_VIOLATION|INVALID_(CONFIG|REQUEST|PARTITIONS|REPLICATION_FACTOR|TOPIC_EXCEPTION))$/;

export function objectionIn(refusals: Refusal[]): Refusal | undefined {
  return refusals.find(({ type }) => OBJECTED.test(type));
}

function entries(config: TopicConfig): IResourceConfigEntry[] {
  return Object.entries(config).map(([name, value]) => ({ name, value: String(value) }));
}

/** Any failure that is not a refusal is thrown. A topic that another process has just made counts as made. */
async function refusalsIn(request: Promise<unknown>): Promise<Refusal[]> {
  try {
    await request;
    return [];
  } catch (error) {
    const refusals = refusalsOf(error)?.filter(({ type }) => type !== 'TOPIC_ALREADY_EXISTS');
    if (!refusals?.every(({ type }) => DENIED.test(type) || OBJECTED.test(type))) throw error;
    return refusals;
  }
}

export function creation(admin: Admin, names: string[], partitions: number, replicas: number): TopicRequest {
  return (config, validateOnly) =>
    refusalsIn(
      admin.createTopics({
        validateOnly,
        // KafkaJS's own wait races with the election of leaders.
        waitForLeaders: false,
        topics: names.map((topic) => ({
          topic,
          numPartitions: partitions,
          replicationFactor: replicas,
          configEntries: entries(config),
        })),
      }),
    );
}

/** Kafka's request replaces a topic's whole configuration, so `own`, which the topics have now, is sent with the changes. */
export function alteration(admin: Admin, names: string[], own: TopicConfig): TopicRequest {
  return (changes, validateOnly) =>
    refusalsIn(
      admin.alterConfigs({
        validateOnly,
        resources: names.map((name) => ({
          type: kafkajs.ConfigResourceTypes.TOPIC,
          name,
          configEntries: entries({ ...own, ...changes }),
        })),
      }),
    );
}
