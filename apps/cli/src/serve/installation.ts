import { randomBytes } from 'node:crypto';
import {
  type Addresses,
  DataFolder,
  FolderInUse,
  inspectFolder,
  KAFKA_USER,
  SetupError,
  startServers,
  waitForRoom,
} from '@hookyard/embedded';
import { type Lifetime, type Service, type Settings, StartError } from '@hookyard/platform';

export interface Installation {
  settings: Settings;
  /** The data folder. It is absent when the user supplies both Kafka and Postgres. */
  folder?: DataFolder;
  /** Whether both Kafka and Postgres are the embedded ones. */
  embedded: boolean;
}

interface EmbeddedServers {
  postgres: boolean;
  kafka: boolean;
}

export const OPERATOR_KEY_FILE = 'operator.key';
export const ENCRYPTION_KEY_FILE = 'encryption.key';

function asStartError(error: unknown): never {
  throw error instanceof SetupError ? new StartError(error.message) : error;
}

async function withKeys(
  given: Settings,
  readKey: (file: string) => Promise<string | undefined>,
): Promise<Settings> {
  return {
    ...given,
    HOOKYARD_OPERATOR_KEY: given.HOOKYARD_OPERATOR_KEY ?? (await readKey(OPERATOR_KEY_FILE)),
    HOOKYARD_ENCRYPTION_KEY: given.HOOKYARD_ENCRYPTION_KEY ?? (await readKey(ENCRYPTION_KEY_FILE)),
  };
}

function withAddresses(given: Settings, { databaseUrl, kafkaBrokers, kafkaPassword }: Addresses): Settings {
  const signsIn = !given.KAFKA_BROKERS && kafkaPassword !== undefined;
  return {
    ...given,
    DATABASE_URL: given.DATABASE_URL ?? databaseUrl,
    KAFKA_BROKERS: given.KAFKA_BROKERS ?? kafkaBrokers?.split(','),
    ...(signsIn && {
      KAFKA_SASL_MECHANISM: 'plain',
      KAFKA_SASL_USERNAME: KAFKA_USER,
      KAFKA_SASL_PASSWORD: kafkaPassword,
    }),
  };
}

async function lockDataFolder(given: Settings, lifetime: Lifetime): Promise<DataFolder> {
  const folder = await DataFolder.open(given.HOOKYARD_DATA_DIR);
  lifetime.onStop(() => folder.close());
  return folder;
}

async function startEmbedded(
  folder: DataFolder,
  wanted: EmbeddedServers,
  given: Settings,
  lifetime: Lifetime,
  report: (line: string) => void,
): Promise<Addresses> {
  const { signal } = lifetime;
  const servers = await startServers({
    folder,
    ...wanted,
    kafkaPort: given.HOOKYARD_KAFKA_PORT,
    kafkaOpen: given.HOOKYARD_KAFKA_OPEN,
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
  await waitForRoom(given.HOOKYARD_DATA_DIR, { report: console.log, signal: lifetime.signal });
  const folder = await lockDataFolder(given, lifetime).catch(asStartError);
  const keyed = await withKeys(given, (file) => folder.kept(file, () => randomBytes(32).toString('hex')));
  const addresses = await startEmbedded(folder, { postgres, kafka }, given, lifetime, console.log).catch(
    asStartError,
  );
  return { settings: withAddresses(keyed, addresses), folder, embedded: postgres && kafka };
}

async function reachEmbedded(
  given: Settings,
  wanted: EmbeddedServers,
  lifetime: Lifetime,
): Promise<Settings> {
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
    // The servers report on standard error, because standard output carries the command's result.
    return withAddresses(
      keyed,
      await startEmbedded(await lockDataFolder(given, lifetime), wanted, given, lifetime, console.error),
    );
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
    const addresses = await found.addresses();
    if (addresses) return withAddresses(keyed, addresses);
    throw new SetupError(`The Hookyard on ${found.path} is starting or stopping. Try again in a moment.`);
  }
}

/**
 * Completes the settings for a command that works on an existing installation. If a running Hookyard holds the data
 * folder, its embedded servers are used. Otherwise they are started for as long as the command runs.
 */
export async function reachInstallation(given: Settings, lifetime: Lifetime): Promise<Settings> {
  const wanted = { postgres: !given.DATABASE_URL, kafka: !given.KAFKA_BROKERS };
  return wanted.postgres || wanted.kafka ? reachEmbedded(given, wanted, lifetime).catch(asStartError) : given;
}
