import kafkajs, { type Admin } from 'kafkajs';
import type { TopicRefusal } from './topic-fitting.js';
import { type TopicSettings, USUAL_REPLICAS } from './topic-plan.js';
import { creation } from './topic-requests.js';

/** The replicas that the cluster wants for its groups' offsets. It is 1 if this user may not read a broker's settings. */
async function offsetsReplicas(admin: Admin): Promise<number> {
  const setting = 'offsets.topic.replication.factor';
  const [broker] = (await admin.describeCluster()).brokers;
  const resource = { type: kafkajs.ConfigResourceTypes.BROKER, name: String(broker?.nodeId) };
  const described = await admin
    .describeConfigs({ includeSynonyms: false, resources: [{ ...resource, configNames: [setting] }] })
    .catch(() => undefined);
  const entry = described?.resources[0]?.configEntries.find(({ configName }) => configName === setting);
  return Number(entry?.configValue ?? 1);
}

/**
 * Chooses the replicas of new topics. Kafka lists only the brokers that are up, but it also places replicas on one that is
 * down, so this asks for three and goes lower only when that is refused. Kafka knows nothing of a broker that has yet to
 * start for the first time, so this does not go below what the operator's settings say of the cluster's size.
 */
export async function chooseReplicas(
  admin: Admin,
  names: string[],
  settings: TopicSettings,
): Promise<number | TopicRefusal> {
  if (settings.replicas !== undefined) return settings.replicas;
  let meant: number | undefined;
  for (let replicas = USUAL_REPLICAS; replicas > 1; replicas--) {
    const refusals = await creation(admin, names, 1, replicas)({}, true);
    const tooMany = refusals.find(({ type }) => type === 'INVALID_REPLICATION_FACTOR');
    if (!tooMany) return replicas;
    meant ??= Math.max(settings.namedBrokers ?? 1, await offsetsReplicas(admin));
    if (replicas <= meant)
      return { names, action: 'create', reason: tooMany.reason, most: {}, awaitedBrokers: meant };
  }
  return 1;
}
