import type { Bus } from '@hookyard/bus';
import { eventTopics } from '@hookyard/contracts';
import { TOPIC_REMEDY } from '@hookyard/platform';
import type { Finding } from './finding.js';

const check = 'topics';

export function examineTopics(bus: Bus): Promise<Finding[]> {
  return bus.administer(async ({ topics }) => {
    const [brokers, states, faults] = [
      await topics.brokers(),
      await topics.describe(),
      await topics.faults(),
    ];
    const findings: Finding[] = [
      {
        check: 'kafka',
        status: 'ok',
        message: `Kafka answers, with ${brokers} ${brokers === 1 ? 'broker' : 'brokers'}.`,
      },
      faults.length > 0
        ? { check, status: 'problem', message: [...faults, TOPIC_REMEDY].join(' ') }
        : {
            check,
            status: 'ok',
            message: `All ${states.length} topics are there, with the limits that they need.`,
          },
    ];
    const warn = (
      applies: (state: (typeof states)[number]) => boolean,
      risk: string,
      remedy: string,
    ): void => {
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
    return findings;
  });
}
