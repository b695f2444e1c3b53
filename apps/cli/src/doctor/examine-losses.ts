import type { Bus } from '@hookyard/bus';
import { consumerGroups, SystemFault, type Topic } from '@hookyard/contracts';
import {
  describeLoss,
  groupOf,
  loadCheckpoints,
  newDatabase,
  recentLosses,
  type Service,
  type Settings,
} from '@hookyard/platform';
import type { Finding } from './finding.js';

const check = 'consumers';
/** A loss cannot be mended, so it counts as a problem for this long, and then as a warning. */
const PROBLEM_MS = 86_400_000;
const REMEDY =
  "What they held is lost, unless its producer hands it in again. Check the topic's retention, and that nobody deletes its records.";

/** The database's own faults are the Postgres check's to report. Kafka's commits still tell most losses without it. */
function orNone(error: unknown): never[] {
  if (error instanceof SystemFault) return [];
  throw error;
}

/** Finds the records that a service never got to read: those that it has noticed, and those that it will when it starts. */
export async function* examineLosses(
  service: Service,
  bus: Bus,
  settings: Settings,
): AsyncGenerator<Finding> {
  const group = groupOf(service);
  const database = newDatabase(service, settings);
  try {
    const isUp = await database.connect().then(
      () => true,
      () => false,
    );
    const load = async (): ReturnType<typeof loadCheckpoints> =>
      isUp ? loadCheckpoints(database).catch(orNone) : [];
    const unnoticed = new Map<Topic, number>();
    for (const { lost } of await bus.places.find(group, consumerGroups[group], load))
      if (lost) unnoticed.set(lost.topic, (unnoticed.get(lost.topic) ?? 0) + lost.to - lost.from);
    for (const [topic, records] of unnoticed)
      yield { check, status: 'problem', message: `${describeLoss(group, { topic, records })} ${REMEDY}` };
    for (const loss of isUp ? await recentLosses(database).catch(orNone) : []) {
      const status = Date.now() - Date.parse(loss.at) < PROBLEM_MS ? 'problem' : 'warning';
      yield {
        check,
        status,
        message: `${describeLoss(group, loss)} It noticed that at ${loss.at}. ${REMEDY}`,
      };
    }
  } finally {
    await database.close();
  }
}
