import { planOf, type TopicSettings, USUAL_REPLICAS } from '@hookyard/bus';
import { topics as allTopics, type Topic } from '@hookyard/contracts';
import { Lifetime, readSettings, topicSettings } from '@hookyard/platform';

/** Confluent Cloud, for one, fixes these for every topic, and refuses a topic that names them. */
const OFTEN_FIXED = ['compression.type', 'unclean.leader.election.enable'];
/** These are safe to set on any topic that exists, whatever its replicas and whatever it has now. */
const ALWAYS_SAFE = ['retention.bytes', 'unclean.leader.election.enable'];

function scriptHeader(replicas: number): string {
  return `#!/bin/sh
# Makes Hookyard's topics, and keeps those that exist from losing records. Its own arguments go to kafka-topics.sh, as in:
#   sh topics.sh --command-config admin.properties --replication-factor 3
set -e
: "\${KAFKA_BROKERS:?}"

replicas= admin= previous=
for argument in "$@"; do
  case $previous in
    --replication-factor) replicas=$argument ;;
    --command-config) admin=$argument ;;
  esac
  case $argument in
    --replication-factor=*) replicas=\${argument#*=} ;;
    --command-config=*) admin=\${argument#*=} ;;
  esac
  previous=$argument
done
[ -n "$replicas" ] || set -- --replication-factor \${replicas:=${replicas}} "$@"
in_sync=$((replicas < ${USUAL_REPLICAS} ? 1 : 2))

create() {
  kafka-topics.sh --bootstrap-server "$KAFKA_BROKERS" --create --if-not-exists "$@"
}
again() {
  echo "Trying again without the settings that managed clusters refuse." >&2
  create "$@"
}
mend() {
  kafka-configs.sh --bootstrap-server "$KAFKA_BROKERS" \${admin:+--command-config "$admin"} --alter --topic "$1" --add-config "$2" ||
    echo "Could not set $2 on $1. 'hookyard doctor' says whether the topic is safe without it." >&2
}`;
}

function commandsFor(topic: Topic, name: string, settings: TopicSettings): string {
  const { partitions, required, preferred } = planOf(topic, settings, USUAL_REPLICAS);
  const preferences = Object.entries({ ...preferred, 'min.insync.replicas': ['$in_sync'] });
  const best = preferences.map(([setting, values]) => [setting, String(values[0])] as const);
  const modest = preferences
    .filter(([setting]) => !OFTEN_FIXED.includes(setting))
    .map(([setting, values]) => [setting, String(values.at(-1))] as const);
  const argumentsWith = (chosen: typeof best): string => {
    const options = [...Object.entries(required), ...chosen].map((entry) => `--config ${entry.join('=')}`);
    return `--topic ${name} --partitions ${partitions} ${options.join(' ')} "$@"`;
  };
  const safe = best.filter(([setting]) => ALWAYS_SAFE.includes(setting));
  return [
    `create ${argumentsWith(best)} ||`,
    `  again ${argumentsWith(modest)}`,
    ...safe.map((entry) => `mend ${name} ${entry.join('=')}`),
  ].join('\n');
}

/** Prints a script that makes the topics which these settings need. It reaches no server. */
export function topics(): Promise<never> {
  return Lifetime.runOnce(() => {
    const settings = readSettings(process.env);
    const wanted = topicSettings(settings);
    const commands = Object.values(allTopics).map((topic) =>
      commandsFor(topic, settings.HOOKYARD_TOPIC_PREFIX + topic, wanted),
    );
    console.log([scriptHeader(wanted.replicas ?? USUAL_REPLICAS), ...commands].join('\n\n'));
    return Promise.resolve();
  });
}
