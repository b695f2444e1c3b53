import { Bus, outlast } from '@hookyard/bus';
import { Outage } from '@hookyard/contracts';
import { Database } from '@hookyard/store';
import { type Lifetime, StartError } from '../process/lifetime.js';
import type { Log } from '../process/log.js';
import { RegistryView } from '../registry/registry-view.js';
import { required, retentionMs, type Settings } from '../settings/settings.js';
import { LinkView } from '../views/link-view.js';
import type { Service } from './service.js';

/** Room for a record's own line of JSON, beside its payload. */
const HEAD_BYTES = 3 * 2 ** 20;

function blame(setting: keyof Settings): (error: unknown) => never {
  return (error) => {
    throw error instanceof Outage
      ? new StartError(`${error.message}. Check ${setting}, and that the server runs.`)
      : error;
  };
}

export async function connectKafka(
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<{ bus: Bus; view: RegistryView; links: LinkView }> {
  const bus = new Bus(required(settings, 'KAFKA_BROKERS'), log);
  lifetime.onGracefulStop(() => bus.close());
  await bus
    .open({
      partitions: settings.HOOKYARD_KAFKA_PARTITIONS,
      retentionMs: retentionMs(settings),
      maxRecordBytes: settings.HOOKYARD_MAX_EVENT_BYTES + settings.HOOKYARD_MAX_BODY_BYTES + HEAD_BYTES,
    })
    .catch(blame('KAFKA_BROKERS'));
  const view = new RegistryView(bus, log);
  const links = new LinkView(bus, log);
  const followers = [view.follower, links.follower];
  lifetime.onGracefulStop(() => Promise.all(followers.map((follower) => follower.stop())));
  await outlast(() => Promise.all(followers.map((follower) => follower.sync())), log, lifetime.signal);
  return { bus, view, links };
}

export async function connectPostgres(
  service: Service,
  settings: Settings,
  lifetime: Lifetime,
): Promise<Database | undefined> {
  if (!service.migrations) return undefined;
  const database = new Database(required(settings, 'DATABASE_URL'), service.name, service.migrations);
  lifetime.onGracefulStop(() => database.close());
  await database.open().catch(blame('DATABASE_URL'));
  return database;
}
