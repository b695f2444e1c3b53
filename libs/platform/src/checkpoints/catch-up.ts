import { byPartition, type Commit, firstUnhandled, isAhead, partitionKey } from '@hookyard/bus';
import { type ConsumerGroup, consumerGroups } from '@hookyard/contracts';
import { withSessionLock } from '@hookyard/store';
import { StartError } from '../process/lifetime.js';
import type { Log } from '../process/log.js';
import { retentionMs } from '../settings/settings.js';
import type { RestoreTools, Service } from '../start/service.js';
import { earliestReading } from '../streams/read-again.js';
import { adoptCommits, loadCheckpoints, type SavedCheckpoint } from './checkpoint-table.js';

export type CatchUpTools = Omit<RestoreTools, 'since' | 'progress'> & { log: Log };

/** The clocks of Postgres and of the brokers may be this far apart. */
const CLOCK_SKEW_MS = 30_000;

/** What Kafka has that a service's database lacks. */
interface Gap {
  commits: { commit: Commit; checkpoint: SavedCheckpoint | undefined }[];
  lacksChanges: boolean;
}

/** Every service that has a database also has the consumer group of its name. */
export function groupOf({ name }: Pick<Service, 'name'>): ConsumerGroup {
  return name as ConsumerGroup;
}

export function commitsOf(service: Service, { bus }: Pick<RestoreTools, 'bus'>): Promise<Commit[]> {
  const group = groupOf(service);
  return bus.administer(({ positions }) => positions.commits(group, consumerGroups[group]));
}

/** Kafka is read first, because all that it has was in the database before. */
async function findGap(service: Service, tools: CatchUpTools): Promise<Gap | undefined> {
  const lacksChanges = (await service.lacksChanges?.(tools)) ?? false;
  const committed = await commitsOf(service, tools);
  const checkpoints = byPartition(await loadCheckpoints(tools.database));
  const commits = committed
    .map((commit) => ({ commit, checkpoint: checkpoints.get(partitionKey(commit)) }))
    .filter(({ commit, checkpoint }) => isAhead(commit, checkpoint));
  if (commits.length === 0 && !lacksChanges) return undefined;
  // A database with no checkpoint at all is more likely the wrong one than one that lagged, so a person must decide.
  if (checkpoints.size === 0) {
    throw new StartError(
      `Kafka has work of ${service.name} that the database in DATABASE_URL knows nothing of. Check DATABASE_URL and HOOKYARD_TOPIC_PREFIX. If the database is new or was restored from a backup, stop every service and run: hookyard restore`,
    );
  }
  return { commits, lacksChanges };
}

/** A time before the database's last write, and before the oldest record that it had yet to get then. */
async function startOf({ commits }: Gap, { bus, settings }: CatchUpTools): Promise<number> {
  const times = [Math.max(...commits.map(({ checkpoint }) => Date.parse(checkpoint?.savedAt ?? '') || 0))];
  for (const { commit, checkpoint } of commits) {
    const from = checkpoint ? firstUnhandled(checkpoint) : 0;
    if (from >= commit.handledTo) continue;
    const record = await bus.places.recordFrom(commit, from);
    times.push(record ? Date.parse(record.at) : 0);
  }
  return Math.max(Math.min(...times) - CLOCK_SKEW_MS, earliestReading(retentionMs(settings)));
}

async function fill(service: Service, gap: Gap, tools: CatchUpTools): Promise<void> {
  const { log, database } = tools;
  log.warn(`The database of ${service.name} has gone back in time. Taking what it lacks from Kafka.`);
  const reports = [`${service.name} has caught up.`];
  if (service.restore && (gap.lacksChanges || !service.readsAgain))
    reports.push(
      await service.restore({ ...tools, since: await startOf(gap, tools), progress: () => undefined }),
    );
  // The consumer of a service that reads again finds its commits ahead, and goes back to its checkpoints by itself.
  if (!service.readsAgain)
    await adoptCommits(
      database,
      gap.commits.map(({ commit }) => commit),
    );
  log.warn(reports.join(' '));
}

/**
 * If a service's database is behind what the service has committed in Kafka, takes the rest from there. The service must
 * not use the database meanwhile. Of several instances, one does the work and the others wait. Returns whether it was behind.
 */
export async function catchUp(service: Service, tools: CatchUpTools): Promise<boolean> {
  if (!(await findGap(service, tools))) return false;
  await tools.database.session((sql) =>
    withSessionLock(sql, `catch-up.${service.name}`, async () => {
      await Promise.all([tools.view.sync(), tools.links.follower.sync()]);
      const gap = await findGap(service, tools);
      if (gap) await fill(service, gap, tools);
    }),
  );
  return true;
}
