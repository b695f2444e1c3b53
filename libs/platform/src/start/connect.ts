import { retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { Database } from '@hookyard/store';
import { LinkView, RegistryView } from '@hookyard/views';
import { type Lifetime, StartError } from '../process/lifetime.js';
import type { Log } from '../process/log.js';
import { Vault } from '../secrets/vault.js';
import { kafkaAccess } from '../settings/kafka-settings.js';
import { required, type Settings } from '../settings/settings.js';
import { topicSettings } from '../settings/topic-settings.js';
import { prepareTopics } from './prepare-topics.js';
import { withRemedy } from './remedies.js';
import type { Service, Views } from './service.js';

export function createBus(settings: Settings, log: Log, lifetime: Lifetime): Bus {
  const bus = new Bus(kafkaAccess(settings), topicSettings(settings), log);
  lifetime.onGracefulStop(() => bus.close());
  return bus;
}

/** Connects the bus, and reads `registry.changed` and `flow.changed` to their ends. */
export async function openViews(bus: Bus, log: Log, lifetime: Lifetime): Promise<Views> {
  await bus.connect().catch(withRemedy);
  const view = new RegistryView(bus, log);
  const links = new LinkView(bus, log);
  const followers = [view.follower, links.follower];
  lifetime.onGracefulStop(() => Promise.all(followers.map((follower) => follower.stop())));
  await retryThroughOutage(
    () => Promise.all(followers.map((follower) => follower.sync())),
    log,
    lifetime.signal,
  );
  return { view, links };
}

export async function connectKafka(
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<Views & { bus: Bus }> {
  const bus = createBus(settings, log, lifetime);
  await prepareTopics(bus, settings);
  return { bus, ...(await openViews(bus, log, lifetime)) };
}

export function createVault(settings: Settings): Vault {
  return new Vault(required(settings, 'HOOKYARD_ENCRYPTION_KEY'), settings.HOOKYARD_OTHER_ENCRYPTION_KEYS);
}

export function checkEncryptionKey(vault: Vault, stored: { sealed: string }[]): void {
  if (stored.every((secrets) => vault.canOpen(secrets))) return;
  throw new StartError(
    'HOOKYARD_ENCRYPTION_KEY is not the key that the stored secrets were encrypted with. Set that one, or add it to HOOKYARD_OTHER_ENCRYPTION_KEYS to move them to this one.',
  );
}

export function newDatabase({ name, migrations = [], entities }: Service, settings: Settings): Database {
  return new Database(required(settings, 'DATABASE_URL'), name, migrations, entities);
}

/** The same, for a pool that is closed when the process stops. */
export function createDatabase(service: Service, settings: Settings, lifetime: Lifetime): Database {
  const database = newDatabase(service, settings);
  lifetime.onGracefulStop(() => database.close());
  return database;
}

export async function connectPostgres(
  service: Service,
  settings: Settings,
  lifetime: Lifetime,
): Promise<Database> {
  const database = createDatabase(service, settings, lifetime);
  await database.open().catch(withRemedy);
  return database;
}
