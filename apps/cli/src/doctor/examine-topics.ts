import { type Bus, inheritedSafeguards, type TopicState, USUAL_REPLICAS } from '@hookyard/bus';
import { eventTopics } from '@hookyard/contracts';
import { explainTopicFaults, type Settings } from '@hookyard/platform';
import type { Finding } from './finding.js';

const check = 'topics';

export function examineTopics(bus: Bus, settings: Settings): Promise<Finding[]> {
  return bus.administer(async ({ topics }) => {
    const [brokers, states, faults] = [
      await topics.brokers(),
      await topics.describe(),
      explainTopicFaults(await topics.faults(), [], settings),
    ];
    const findings: Finding[] = [
      {
        check: 'kafka',
        status: 'ok',
        message: `Kafka answers, with ${brokers} ${brokers === 1 ? 'broker' : 'brokers'}.`,
      },
      faults.length > 0
        ? { check, status: 'problem', message: faults.join(' ') }
        : {
            check,
            status: 'ok',
            message: `All ${states.length} topics are there, with the limits that they need.`,
          },
    ];
    const warn = (applies: (state: TopicState) => boolean, risk: string, remedy: string): void => {
      const names = states.filter(applies).map(({ name }) => name);
      if (names.length > 0)
        findings.push({ check, status: 'warning', message: `${risk}: ${names.join(', ')}. ${remedy}` });
    };
    warn(
      ({ config }) => config['message.timestamp.type'] !== 'LogAppendTime',
      "These topics keep producers' timestamps, so a wrong clock can expire an event early or misplace it around an erasure",
      'Set message.timestamp.type=LogAppendTime on them.',
    );
    warn(
      ({ topic, config }) => eventTopics.includes(topic) && config['compression.type'] !== 'uncompressed',
      'These topics take compressed batches that may be too large to read',
      'Set compression.type=uncompressed on them.',
    );
    warn(
      ({ replicas }) => brokers > 1 && replicas === 1,
      'These topics have no second replica, so the loss of one broker loses events',
      'Add replicas with kafka-reassign-partitions.sh.',
    );
    const wanted = Math.min(settings.HOOKYARD_KAFKA_REPLICAS ?? USUAL_REPLICAS, brokers);
    warn(
      ({ replicas }) => replicas > 1 && replicas < wanted,
      `These topics have fewer than ${wanted} replicas, so fewer brokers may fail before events are lost`,
      'Add replicas with kafka-reassign-partitions.sh, and then restart Hookyard, which checks min.insync.replicas.',
    );
    const inherited = states.flatMap((state) => Object.entries(inheritedSafeguards(state)));
    const ownValues = new Set(inherited.map(([name, value]) => `${name}=${value}`));
    warn(
      (state) => Object.keys(inheritedSafeguards(state)).length > 0,
      "These topics are safe only by the brokers' defaults, so a change of those could lose events",
      `Set ${[...ownValues].join(', ')} on them, unless the cluster fixes that for every topic.`,
    );
    return findings;
  });
}
