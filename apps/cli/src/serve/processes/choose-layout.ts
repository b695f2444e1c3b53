import { required, type Service, type Settings } from '@hookyard/platform';
import { Database, POOL_SIZE } from '@hookyard/store';
import { services } from '../services.js';
import { layOutWithin, processesFor } from './default-layout.js';
import { layOut, type Share } from './layout.js';
import { thisMachine } from './machine.js';

/** Resolves to 0 if Postgres does not say. The services then meet the same fault, and report it with its remedy. */
async function readMaxConnections(settings: Settings): Promise<number> {
  const database = new Database(required(settings, 'DATABASE_URL'), 'serve', []);
  try {
    await database.connect();
    const [row] = await database.query<{ max: number }>(
      `select current_setting('max_connections')::int as max`,
    );
    return row?.max ?? 0;
  } catch {
    return 0;
  } finally {
    await database.close();
  }
}

function connectionsOf(share: Share): number {
  return POOL_SIZE * share.filter((name) => services.find((each) => each.name === name)?.migrations).length;
}

/** Decides which process runs which of the chosen services. */
export async function chooseLayout(chosen: Service[], settings: Settings): Promise<Share[]> {
  const { HOOKYARD_PROCESSES: asked, HOOKYARD_KAFKA_PARTITIONS: partitions } = settings;
  const names = chosen.map(({ name }) => name);
  if (asked !== undefined) return layOut(names, asked, partitions);
  // Someone who names services is spreading them already, and the other services may be on this machine too.
  const count = chosen.length < services.length ? 1 : processesFor(thisMachine());
  if (count === 1) return [names];
  return layOutWithin(names, count, partitions, {
    maxConnections: await readMaxConnections(settings),
    connectionsOf,
  });
}
