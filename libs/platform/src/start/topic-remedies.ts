import type { TopicFaults, TopicRefusal } from '@hookyard/bus';
import { LEAST_RECORD_BYTES, type SizeLimits, sizeLimitsWithin } from '../settings/topic-settings.js';

const DAY_MS = 86_400_000;
const ASK_THE_OWNER = "Ask the cluster's owner to allow it.";

function sizeRemedy(most: number, limits: SizeLimits): string {
  if (most < LEAST_RECORD_BYTES)
    return `Hookyard needs a max.message.bytes of at least ${LEAST_RECORD_BYTES}. ${ASK_THE_OWNER}`;
  const values = Object.entries(sizeLimitsWithin(most, limits)).map(([name, value]) => `${name}=${value}`);
  return `It takes a max.message.bytes of ${most}. To fit that, set ${values.join(' and ')}.`;
}

function retentionRemedy(most: number): string {
  return most < DAY_MS
    ? `Hookyard needs a retention.ms of at least ${DAY_MS}. ${ASK_THE_OWNER}`
    : `It takes a retention.ms of ${most}. To fit that, set HOOKYARD_RETENTION_DAYS=${most / DAY_MS}.`;
}

/** The settings that a broker's reason may be about, for when trials have not shown which value it refuses. */
const SUSPECTS: [RegExp, string][] = [
  [/replication.factor/i, 'Set HOOKYARD_KAFKA_REPLICAS to a number that it takes.'],
  [/partitions/i, 'Set HOOKYARD_KAFKA_PARTITIONS to a number that it takes.'],
  [/max\.message\.bytes/, 'Lower HOOKYARD_MAX_EVENT_BYTES and HOOKYARD_MAX_BODY_BYTES.'],
  [/retention\.ms/, 'Set HOOKYARD_RETENTION_DAYS to a number that it takes.'],
  [/\bnam(e|ing)|prefix|collides/i, 'Check HOOKYARD_TOPIC_PREFIX.'],
];

function remedyFor({ reason, most, awaitedBrokers }: TopicRefusal, limits: SizeLimits): string {
  if (awaitedBrokers !== undefined)
    return `KAFKA_BROKERS or the brokers' offsets.topic.replication.factor speaks of ${awaitedBrokers} brokers, and a topic keeps the replicas that it is made with. Start the other brokers, or set HOOKYARD_KAFKA_REPLICAS to do with fewer.`;
  const { 'max.message.bytes': bytes, 'retention.ms': ms } = most;
  const remedies = [
    ...(bytes === undefined ? [] : [sizeRemedy(bytes, limits)]),
    ...(ms === undefined ? [] : [retentionRemedy(ms)]),
  ];
  if (remedies.length > 0) return remedies.join(' ');
  return SUSPECTS.find(([pattern]) => pattern.test(reason))?.[1] ?? ASK_THE_OWNER;
}

/** Gathers the names of the topics for which the same is to be said. */
function namesBy(entries: [said: string, names: string[]][]): [string, string[]][] {
  const groups = new Map<string, string[]>();
  for (const [said, names] of entries) groups.set(said, [...(groups.get(said) ?? []), ...names]);
  return [...groups];
}

function refusalLines(refusals: TopicRefusal[], limits: SizeLimits): string[] {
  return (['create', 'change'] as const).flatMap((action) =>
    namesBy(
      refusals
        .filter((refusal) => refusal.action === action)
        .map((refusal) => [
          `Its reason: "${refusal.reason.trim()}" ${remedyFor(refusal, limits)}`,
          refusal.names,
        ]),
    ).map(([said, names]) => `Kafka refuses to ${action} ${names.join(', ')}. ${said}`),
  );
}

/** Shell commands that give each topic the settings that it lacks. */
function mendingCommands(unsafe: TopicFaults['unsafe']): string[] {
  const changes = unsafe.map(({ name, mend }): [string, string[]] => [
    Object.entries(mend)
      .map(([setting, value]) => `${setting}=${value}`)
      .join(),
    [name],
  ]);
  return namesBy(changes.filter(([config]) => config !== '')).map(
    ([config, names]) =>
      `for topic in ${names.join(' ')}; do kafka-configs.sh --bootstrap-server "$KAFKA_BROKERS" --alter --topic $topic --add-config ${config}; done`,
  );
}

/** Says what is wrong with the topics, and what to do about it. It says nothing if Hookyard can run on them. */
export function explainTopicFaults(
  faults: TopicFaults,
  refusals: TopicRefusal[],
  limits: SizeLimits,
): string[] {
  if (faults.missing.length + faults.unsafe.length === 0) return [];
  const isRefused = (name: string): boolean => refusals.some(({ names }) => names.includes(name));
  const missing = faults.missing.filter((name) => !isRefused(name));
  const commands = mendingCommands(faults.unsafe.filter(({ name }) => !isRefused(name)));
  const lines = faults.unsafe.map(({ name, needs }) => `The topic ${name} needs ${needs.join(', and ')}.`);
  if (missing.length > 0)
    lines.push(
      `These topics are missing, or hidden from this user: ${missing.join(', ')}.`,
      'Check HOOKYARD_TOPIC_PREFIX. `hookyard topics` prints the commands that make the topics.',
    );
  if (missing.length + commands.length > 0)
    lines.push(
      'Hookyard makes and mends its topics as it starts, if HOOKYARD_MANAGE_TOPICS is true and the broker lets it.',
    );
  if (commands.length > 0) lines.push("The cluster's owner can mend them with:", ...commands);
  return [...lines, ...refusalLines(refusals, limits)];
}
