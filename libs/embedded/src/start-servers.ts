import { describeFullDisk, NO_SPACE, spaceIfFull } from './disk/fullness.js';
import { watchDisk } from './disk/watch.js';
import { removeContainer, startContainer } from './docker/compose.js';
import { kafkaService, postgresService } from './docker/services.js';
import type { DataFolder } from './folder/data-folder.js';
import { remove } from './folder/files.js';
import { type Addresses, ADDRESSES_FILE } from './folder/inspect.js';
import { LOOPBACK, Ports } from './folder/ports.js';
import { keptKafkaPassword, writeClientFile } from './kafka/password.js';
import { type KafkaPorts, newClusterId } from './kafka/settings.js';
import { kafkaSlot, startKafka } from './kafka/start-kafka.js';
import { type Plan, plan } from './plan.js';
import { databaseUrl, keptPassword } from './postgres/settings.js';
import { postgresSlot, startPostgres } from './postgres/start-postgres.js';
import { stopOrphan } from './process/child.js';
import { type Server, type Startup, TITLES } from './server.js';
import { messageOf, SetupError } from './setup-error.js';

export interface EmbeddedOptions {
  folder: DataFolder;
  postgres: boolean;
  kafka: boolean;
  kafkaPort?: number;
  /** Lets the broker take connections with no password. */
  kafkaOpen?: boolean;
  report: (line: string) => void;
  /** Abandons the start, which then rejects with the signal's reason. It has no effect on started servers. */
  signal?: AbortSignal;
}

export interface EmbeddedServers extends Addresses {
  /** `discard` also removes Docker volumes. */
  stop(options?: { discard?: boolean }): Promise<void>;
}

export async function startServers(options: EmbeddedOptions): Promise<EmbeddedServers> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  const startup = { folder: options.folder, report: options.report, signal };
  try {
    signal.throwIfAborted();
    const addressesFile = options.folder.file(ADDRESSES_FILE);
    await remove(addressesFile);
    const full = await spaceIfFull(options.folder.path);
    if (full) throw new SetupError(describeFullDisk(full));
    const kafkaPassword =
      options.kafka && !options.kafkaOpen ? await keptKafkaPassword(options.folder) : undefined;
    const starts = await prepare(options, kafkaPassword, startup);
    const [postgres, kafka] = await Promise.all(
      // The first failure abandons the other start and becomes the reason.
      starts.map(async (start) => start?.().catch((error: unknown) => failure.abort(error))),
    );
    const stopWatching = watchDisk(options.folder.path, options.report);
    let stopping: Promise<void> | undefined;
    const stop: Server['stop'] = (how) =>
      (stopping ??= settleAll([
        stopWatching(),
        remove(addressesFile),
        postgres?.stop(how),
        kafka?.stop(how),
      ]));
    const addresses = { databaseUrl: postgres?.address, kafkaBrokers: kafka?.address, kafkaPassword };
    await options.folder
      .write(ADDRESSES_FILE, JSON.stringify(addresses))
      .catch((error: unknown) => failure.abort(error));
    if (signal.aborted) {
      await stop();
      throw signal.reason;
    }
    return { ...addresses, stop };
  } catch (error) {
    options.signal?.throwIfAborted();
    throw explained(error);
  }
}

type Start = (() => Promise<Server>) | undefined;

async function prepare(
  options: EmbeddedOptions,
  kafkaPassword: string | undefined,
  startup: Startup,
): Promise<[Start, Start]> {
  const { folder } = startup;
  // Servers that a killed Hookyard left running are stopped first, because they hold the ports that are checked below.
  await stopOrphans(startup);
  const wanted = (['postgres', 'kafka'] as const).filter((name) => options[name]);
  const programs = await plan(wanted, startup);
  if (options.postgres && !programs.postgresBin) await removeContainer('postgres', folder);
  if (options.kafka && !programs.java) await removeContainer('kafka', folder);

  const ports = new Ports(startup);
  const kafkaPorts = options.kafka ? await chooseKafkaPorts(ports, options.kafkaPort) : undefined;
  const postgresPort = options.postgres ? await ports.kept('postgres.port', 'Postgres') : undefined;
  return [
    postgresPort === undefined ? undefined : () => postgresServer(programs, postgresPort, startup),
    kafkaPorts === undefined ? undefined : () => kafkaServer(programs, kafkaPorts, kafkaPassword, startup),
  ];
}

async function stopOrphans({ folder, report }: Startup): Promise<void> {
  const slots = { postgres: postgresSlot(folder), kafka: kafkaSlot(folder) };
  await settleAll(
    (['postgres', 'kafka'] as const).map(async (name) => {
      if (await stopOrphan(slots[name]))
        report(`Stopped the ${TITLES[name]} that an earlier run left behind.`);
    }),
  );
}

async function chooseKafkaPorts(ports: Ports, demanded: number | undefined): Promise<KafkaPorts> {
  const broker = await (demanded === undefined
    ? ports.kept('kafka.port', 'Kafka')
    : ports.demand(demanded, 'HOOKYARD_KAFKA_PORT'));
  return { broker, controller: await ports.kept('kafka-controller.port', "Kafka's controller") };
}

async function postgresServer({ postgresBin }: Plan, port: number, startup: Startup): Promise<Server> {
  if (postgresBin) return startPostgres(postgresBin, port, startup);
  const password = await keptPassword(startup.folder);
  const stop = await startContainer('postgres', postgresService(port, password), startup);
  return { address: databaseUrl(password, port), stop };
}

async function kafkaServer(
  { java }: Plan,
  ports: KafkaPorts,
  password: string | undefined,
  startup: Startup,
): Promise<Server> {
  const address = `${LOOPBACK}:${ports.broker}`;
  await writeClientFile(startup.folder, address, password);
  if (java) return startKafka(java, ports, password, startup);
  const clusterId = await startup.folder.kept('kafka.cluster', newClusterId);
  const stop = await startContainer('kafka', kafkaService(ports, clusterId, password), startup);
  return { address, stop };
}

/** Like Promise.all, but nothing is still under way when it rejects. */
async function settleAll(work: (Promise<void> | undefined)[]): Promise<void> {
  const pending = work.filter((promise) => promise !== undefined);
  await Promise.allSettled(pending);
  await Promise.all(pending);
}

function explained(error: unknown): unknown {
  const fromTheSystem = typeof error === 'object' && error !== null && 'syscall' in error;
  if (!fromTheSystem) return error;
  const remedy = NO_SPACE.test(messageOf(error))
    ? 'The disk is full. Free some space on it.'
    : 'Check the permissions of the data and cache folders.';
  return new SetupError(`Cannot start the embedded servers (${messageOf(error)}). ${remedy}`);
}
