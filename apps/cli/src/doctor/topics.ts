import { planOf } from '@hookyard/bus';
import { topics as allTopics } from '@hookyard/contracts';
import { Lifetime, readSettings, type Settings, topicSettings } from '@hookyard/platform';

const SCRIPT_HEADER = `#!/bin/sh
# Makes Hookyard's topics. Its own arguments go to each command, as in:
#   sh topics.sh --command-config admin.properties --replication-factor 3 --config min.insync.replicas=2
set -e`;

function commands(settings: Settings): string[] {
  return Object.values(allTopics).map((topic) => {
    const { partitions, config } = planOf(topic, topicSettings(settings));
    return [
      'kafka-topics.sh --bootstrap-server "${KAFKA_BROKERS:?}" --create --if-not-exists',
      `--topic ${settings.HOOKYARD_TOPIC_PREFIX}${topic} --partitions ${partitions}`,
      ...Object.entries(config).map(([name, value]) => `--config ${name}=${value}`),
      '"$@"',
    ].join(' ');
  });
}

/** Prints a script that makes the topics which these settings need. It reaches no server. */
export function topics(): Promise<never> {
  return Lifetime.runOnce(() => {
    console.log([SCRIPT_HEADER, ...commands(readSettings(process.env))].join('\n'));
    return Promise.resolve();
  });
}
