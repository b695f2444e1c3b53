import { topics } from '@hookyard/contracts';
import { eventually } from '@hookyard/testing';
import { ConfigResourceTypes } from 'kafkajs';

const SET_ON_TOPIC = 1;
const DAY_MS = 86_400_000;
const STATE_TOPICS = ['registry.changed', 'flow.changed'];

/** The settings that a topic has of its own, and does not inherit. */
export async function ownConfig(admin, name) {
  const { resources } = await admin.describeConfigs({
    resources: [{ type: ConfigResourceTypes.TOPIC, name }],
  });
  const own = resources[0].configEntries.filter(({ configSource }) => configSource === SET_ON_TOPIC);
  return Object.fromEntries(own.map(({ configName, configValue }) => [configName, configValue]));
}

/** Makes Hookyard's topics by hand, with the limits that its default settings need, and `more`. */
export async function makeTopicsByHand(admin, prefix, replicationFactor, more = {}) {
  const wanted = Object.values(topics).map((topic) => {
    const config = {
      'max.message.bytes': 24 * 2 ** 20,
      ...(STATE_TOPICS.includes(topic) ? { 'cleanup.policy': 'compact' } : { 'retention.ms': 30 * DAY_MS }),
      'message.timestamp.type': 'LogAppendTime',
      'compression.type': 'uncompressed',
      ...more,
    };
    const configEntries = Object.entries(config)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => ({ name, value: String(value) }));
    return { topic: prefix + topic, numPartitions: 1, replicationFactor, configEntries };
  });
  await admin.createTopics({ topics: wanted, waitForLeaders: false, timeout: 60_000 });
  await eventually(async () => {
    for (const { topic } of wanted) await admin.fetchTopicOffsets(topic);
  }, 60_000);
}

/** The names of Hookyard's topics, as its messages list them. */
export function namesOf(prefix, which: 'all' | 'streams' | 'states' = 'all') {
  return Object.values(topics)
    .filter((topic) => which === 'all' || STATE_TOPICS.includes(topic) === (which === 'states'))
    .map((topic) => prefix + topic);
}
