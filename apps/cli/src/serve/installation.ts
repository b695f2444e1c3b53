import { randomBytes } from 'node:crypto';
import {
  type Addresses,
  DataFolder,
  FolderInUse,
  inspectFolder,
  SetupError,
  startServers,
} from '@hookyard/embedded';
import { type Lifetime, type Service, type Settings, StartError } from '@hookyard/platform';

export interface Installation {
  settings: Settings;
  /** Absent when every server is the user's own. */
  folder?: DataFolder;
  /** Whether every server is Hookyard's own. */
  embedded: boolean;
}

interface Wanted {
  postgres: boolean;
  kafka: boolean;
}

export const OPERATOR_KEY_FILE = 'operator.key';
export const ENCRYPTION_KEY_FILE = 'encryption.key';

function explain(error: unknown): never {
  throw error instanceof SetupError ? new StartError(error.message) : error;
}

async function withKeys(
  given: Settings,
  keyIn: (file: string) => Promise<string | undefined>,
): Promise<Settings> {
  return {
    ...given,
    HOOKYARD_OPERATOR_KEY: given.HOOKYARD_OPERATOR_KEY ?? (await keyIn(OPERATOR_KEY_FILE)),
    HOOKYARD_ENCRYPTION_KEY: given.HOOKYARD_ENCRYPTION_KEY ?? (await keyIn(ENCRYPTION_KEY_FILE)),
  };
}

function withAddresses(given: Settings, { databaseUrl, kafkaBrokers }: Addresses): Settings {
  return {
    ...given,
    DATABASE_URL: given.DATABASE_URL ?? databaseUrl,
    KAFKA_BROKERS: given.KAFKA_BROKERS ?? kafkaBrokers?.split(','),
  };
}

async function hold(given: Settings, lifetime: Lifetime): Promise<DataFolder> {
  const folder = await DataFolder.open(given.HOOKYARD_DATA_DIR);
  lifetime.onStop(() => folder.close());
  return folder;
}

async function start(
  folder: DataFolder,
  wanted: Wanted,
  given: Settings,
  lifetime: Lifetime,
  report: (line: string) => void,
): Promise<Addresses> {
  const { signal } = lifetime;
  const servers = await startServers({
    folder,
    ...wanted,
    kafkaPort: given.HOOKYARD_KAFKA_PORT,
    report,
    signal,
  });
  lifetime.onStop(() => servers.stop());
  return servers;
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
  const folder = await hold(given, lifetime).catch(explain);
  const keyed = await withKeys(given, (file) => folder.kept(file, () => randomBytes(32).toString('hex')));
  const addresses = await start(folder, { postgres, kafka }, given, lifetime, console.log).catch(explain);
  return { settings: withAddresses(keyed, addresses), folder, embedded: postgres && kafka };
}

async function reachEmbedded(given: Settings, wanted: Wanted, lifetime: Lifetime): Promise<Settings> {
  const found = inspectFolder(given.HOOKYARD_DATA_DIR);
  for (const [server, setting] of [
    ['postgres', 'DATABASE_URL'],
    ['kafka', 'KAFKA_BROKERS'],
  ] as const) {
    if (wanted[server] && !(await found.has(server))) {
      throw new SetupError(
        `${setting} is not set, and ${found.path} holds no such server. Set it, or set HOOKYARD_DATA_DIR to the folder that Hookyard runs on.`,
      );
    }
  }
  const keyed = await withKeys(given, (file) => found.read(file));
  try {
    // Standard output belongs to the command.
    return withAddresses(
      keyed,
      await start(await hold(given, lifetime), wanted, given, lifetime, console.error),
    );
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
    const addresses = await found.addresses();
    if (addresses) return withAddresses(keyed, addresses);
    throw new SetupError(`The Hookyard on ${found.path} is starting or stopping. Try again in a moment.`);
  }
}

/**
 * For a command that works on an installation that exists. Embedded servers are those of the Hookyard that holds the
 * data folder, or else are started for as long as the command runs.
 */
export async function reachInstallation(given: Settings, lifetime: Lifetime): Promise<Settings> {
  const wanted = { postgres: !given.DATABASE_URL, kafka: !given.KAFKA_BROKERS };
  return wanted.postgres || wanted.kafka ? reachEmbedded(given, wanted, lifetime).catch(explain) : given;
}
