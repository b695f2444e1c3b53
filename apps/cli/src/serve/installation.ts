import { randomBytes } from 'node:crypto';
import { DataFolder, SetupError, startServers } from '@hookyard/embedded';
import { type Lifetime, type Service, type Settings, StartError } from '@hookyard/service';

export interface Installation {
  settings: Settings;
  /** Absent when every server is the user's own. */
  folder?: DataFolder;
  /** Whether every server is Hookyard's own. */
  embedded: boolean;
}

export const OPERATOR_KEY_FILE = 'operator.key';
export const ENCRYPTION_KEY_FILE = 'encryption.key';

function explain(error: unknown): never {
  throw error instanceof SetupError ? new StartError(error.message) : error;
}

/** Starts the servers that the settings do not name, and fills in their addresses and the generated keys. */
export async function prepareInstallation(
  given: Settings,
  services: Service[],
  lifetime: Lifetime,
): Promise<Installation> {
  const postgres = !given.DATABASE_URL && services.some(({ migrations }) => migrations);
  const kafka = !given.KAFKA_BROKERS;
  if (!postgres && !kafka) return { settings: given, embedded: false };
  const folder = await DataFolder.open(given.HOOKYARD_DATA_DIR).catch(explain);
  lifetime.onStop(() => folder.close());
  const keep = (name: string): Promise<string> => folder.kept(name, () => randomBytes(32).toString('hex'));
  const keys = {
    HOOKYARD_OPERATOR_KEY: given.HOOKYARD_OPERATOR_KEY ?? (await keep(OPERATOR_KEY_FILE)),
    HOOKYARD_ENCRYPTION_KEY: given.HOOKYARD_ENCRYPTION_KEY ?? (await keep(ENCRYPTION_KEY_FILE)),
  };
  const options = {
    folder,
    postgres,
    kafka,
    kafkaPort: given.HOOKYARD_KAFKA_PORT,
    report: console.log,
    signal: lifetime.signal,
  };
  const servers = await startServers(options).catch(explain);
  lifetime.onStop(() => servers.stop());
  const addresses = {
    DATABASE_URL: given.DATABASE_URL ?? servers.databaseUrl,
    KAFKA_BROKERS: given.KAFKA_BROKERS ?? servers.kafkaBrokers?.split(','),
  };
  return { settings: { ...given, ...keys, ...addresses }, folder, embedded: postgres && kafka };
}
