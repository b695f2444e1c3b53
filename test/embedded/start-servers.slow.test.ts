import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, mkdtemp, readFile, rename, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DataFolder,
  type EmbeddedOptions,
  type EmbeddedServers,
  SetupError,
  startServers,
} from '@hookyard/embedded';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import pg from 'pg';
import { admissionAt } from '../support/broker-port.js';

const TOPIC = 'notes';
const LIBRARY = join(__dirname, '../../libs/embedded');
const NODE_MODULES = join(LIBRARY, '../../node_modules');
const FIRST_START_MS = 300_000;

let parent: string;
let dir: string;
let reports: string[];
const cleanups: (() => unknown)[] = [];

async function cleanUp(): Promise<void> {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

async function start(options: Partial<EmbeddedOptions> = {}, at = dir): Promise<EmbeddedServers> {
  reports = [];
  const folder = await DataFolder.open(at);
  cleanups.push(() => folder.close());
  const report = (line: string): void => void reports.push(line);
  const servers = await startServers({ folder, postgres: true, kafka: true, report, ...options });
  cleanups.push(() => servers.stop());
  return servers;
}

async function query(url: string | undefined, sql: string): Promise<unknown[]> {
  const client = new pg.Client({ connectionString: url });
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

function kafkaOf({ kafkaBrokers = '', kafkaPassword: password }: EmbeddedServers): Kafka {
  const retry = { retries: 20, initialRetryTime: 50, maxRetryTime: 500 };
  const sasl = password ? ({ mechanism: 'plain', username: 'hookyard', password } as const) : undefined;
  return new Kafka({
    brokers: [kafkaBrokers],
    sasl,
    logLevel: logLevel.NOTHING,
    connectionTimeout: 10_000,
    retry,
  });
}

async function writeNotes(servers: EmbeddedServers): Promise<void> {
  await query(servers.databaseUrl, "CREATE TABLE notes AS SELECT 'grüße' AS note");
  const admin = kafkaOf(servers).admin();
  await admin.createTopics({ topics: [{ topic: TOPIC }], waitForLeaders: false });
  const hasLeader = (): Promise<boolean> => admin.fetchTopicOffsets(TOPIC).then(Boolean, () => false);
  await until(hasLeader);
  await admin.disconnect();
  const producer = kafkaOf(servers).producer({ createPartitioner: Partitioners.LegacyPartitioner });
  await producer.connect();
  await producer.send({ topic: TOPIC, messages: [{ key: 'large', value: Buffer.alloc(20 << 20) }] });
  await producer.disconnect();
}

async function expectNotes(servers: EmbeddedServers): Promise<void> {
  expect(await query(servers.databaseUrl, 'SELECT note FROM notes')).toEqual([{ note: 'grüße' }]);
  const seen: unknown[] = [];
  const consumer = kafkaOf(servers).consumer({ groupId: `reader-${Date.now()}`, maxWaitTimeInMs: 50 });
  try {
    await consumer.subscribe({ topic: TOPIC, fromBeginning: true });
    await consumer.run({
      eachMessage: async ({ message }) => void seen.push([String(message.key), message.value?.length]),
    });
    await until(() => seen.length > 0);
  } finally {
    await consumer.disconnect();
  }
  expect(seen).toEqual([['large', 20 << 20]]);
}

async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + 45_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${String(condition)}`);
    await sleep(25);
  }
}

const numberIn = async (file: string, at = dir): Promise<number> =>
  Number.parseInt(await readFile(join(at, file), 'utf8'), 10);

const serverPids = (at = dir): Promise<[number, number]> =>
  Promise.all([numberIn('postgres.pid', at), numberIn('kafka.pid', at)]);

function processes(): { pid: number; parent: number; group: number }[] {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , , state]) => !state?.startsWith('Z'))
    .map(([pid, parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

const living = (pids: number[]): number[] =>
  processes().flatMap(({ pid }) => (pids.includes(pid) ? pid : []));

// Only the servers and their set-up steps lead process groups of their own.
const ownServers = (): number[] =>
  processes().flatMap(({ pid, parent, group }) => (parent === process.pid && group === pid ? pid : []));

async function occupy(port: number): Promise<void> {
  const server: Server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  await once(server, 'listening');
  cleanups.push(() => once(server.close(), 'close'));
}

/** Starts the servers from another process, and kills that process with SIGKILL. */
async function startAndCrash(options: Pick<EmbeddedOptions, 'postgres' | 'kafka'>): Promise<void> {
  const script = `
    import { DataFolder, startServers } from './index.js';
    const folder = await DataFolder.open(${JSON.stringify(dir)});
    await startServers({ ...${JSON.stringify(options)}, folder, report() {} });
    process.kill(process.pid, 'SIGKILL');`;
  const host = spawn(process.execPath, ['--input-type=module', '-e', script], {
    cwd: join(parent, 'built'),
    stdio: 'inherit',
  });
  expect(await once(host, 'exit')).toEqual([null, 'SIGKILL']);
}

beforeAll(async () => {
  parent = await mkdtemp(join(tmpdir(), 'hookyard-embedded-'));
  dir = join(parent, 'my dätä, 日本');
  const tsc = join(NODE_MODULES, '.bin/tsc');
  execFileSync(tsc, ['-p', LIBRARY, '--noCheck', '--outDir', join(parent, 'built')]);
  await writeFile(join(parent, 'package.json'), '{"type":"module"}');
  await symlink(NODE_MODULES, join(parent, 'node_modules'));
  await writeNotes(await start());
  await cleanUp();
}, FIRST_START_MS);

afterEach(cleanUp);

afterAll(async () => {
  await cleanUp();
  await rm(parent, { recursive: true });
});

test('a second start has the data and the ports of the first, and stop leaves no process', async () => {
  const ports = [await numberIn('postgres.port'), await numberIn('kafka.port')];

  const servers = await start();

  expect(reports).toEqual([]);
  expect(new URL(servers.databaseUrl ?? '').host).toBe(`127.0.0.1:${ports[0]}`);
  expect(servers.kafkaBrokers).toBe(`127.0.0.1:${ports[1]}`);
  await expectNotes(servers);
  for (const folder of [parent, dir]) expect((await stat(folder)).mode & 0o777).toBe(0o700);

  const pids = await serverPids();
  expect(ownServers().sort()).toEqual([...pids].sort());
  const family = processes().filter(({ pid, parent }) => pids.includes(pid) || pids.includes(parent));
  await servers.stop();
  expect(living(family.map(({ pid }) => pid))).toEqual([]);
});

test('Postgres refuses a wrong password and keeps values out of its log', async () => {
  const { databaseUrl, stop } = await start({ kafka: false });
  const wrong = new URL(databaseUrl ?? '');
  wrong.password = 'wrong';

  await expect(query(wrong.href, 'SELECT 1')).rejects.toMatchObject({ code: '28P01' });
  const duplicate = "CREATE TEMP TABLE t (v text UNIQUE); INSERT INTO t VALUES ('s3cret'), ('s3cret')";
  await expect(query(databaseUrl, duplicate)).rejects.toMatchObject({ code: '23505' });

  await stop();
  const log = await readFile(join(dir, 'postgres.log'), 'utf8');
  expect(log).toContain('duplicate key');
  expect(log).not.toContain('s3cret');
});

test('Kafka asks for its password on both ports, unless it is to be open, and has its data either way', async () => {
  const [port, controller] = [await numberIn('kafka.port'), await numberIn('kafka-controller.port')];
  const clientFile = (): Promise<string> => readFile(join(dir, 'kafka.conf'), 'utf8');
  const password = (await readFile(join(dir, 'kafka.password'), 'utf8')).trim();

  await expectNotes(await start({ kafkaOpen: true }));
  expect(await admissionAt(port)).toBe('admitted');
  expect(await clientFile()).toBe(`# Rewritten at every start.\nbootstrap.servers=127.0.0.1:${port}\n`);
  await cleanUp();

  await expectNotes(await start());
  expect([
    await admissionAt(port),
    await admissionAt(port, 'wrong'),
    await admissionAt(port, password),
    await admissionAt(controller, 'wrong'),
  ]).toEqual(['turned away', 'wrong password', 'admitted', 'wrong password']);
  expect(await clientFile()).toContain(`\nsasl.password=${password}\n`);
  expect(await readFile(join(dir, 'kafka.log'), 'utf8')).not.toContain(password);
});

test('killed servers come back', async () => {
  const servers = await start();

  for (const pid of await serverPids()) process.kill(pid, 'SIGKILL');

  await until(() => ['Postgres', 'Kafka'].every((name) => reports.includes(`${name} is running again.`)));
  expect(reports).toContain('Kafka stopped unexpectedly (SIGKILL). Restarting it.');
  await expectNotes(servers);
});

test('a start after kill -9 replaces the servers that were left behind', async () => {
  await startAndCrash({ postgres: true, kafka: true });
  const orphans = await serverPids();
  expect(living(orphans)).toHaveLength(2);

  const servers = await start();

  expect(living(orphans)).toEqual([]);
  expect(reports.sort()).toEqual([
    'Stopped the Kafka that an earlier run left behind.',
    'Stopped the Postgres that an earlier run left behind.',
  ]);
  await expectNotes(servers);
});

test('a start after kill -9 of everything spares a process that has inherited the pid', async () => {
  await startAndCrash({ postgres: true, kafka: false });
  const pid = await numberIn('postgres.pid');
  process.kill(pid, 'SIGKILL');
  const bystander = spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
  cleanups.push(() => bystander.kill() && once(bystander, 'exit'));
  for (const file of [join(dir, 'postgres.pid'), join(dir, 'postgres/data/postmaster.pid')]) {
    await writeFile(file, (await readFile(file, 'utf8')).replace(/^\d+ ?/, `${bystander.pid} 0`));
  }

  const { databaseUrl } = await start({ kafka: false });

  expect(await query(databaseUrl, 'SELECT note FROM notes')).toEqual([{ note: 'grüße' }]);
  expect(living([bystander.pid ?? 0])).toEqual([bystander.pid]);
});

test('a moved folder whose ports are all taken starts on new ones', async () => {
  const files = ['kafka.port', 'kafka-controller.port', 'postgres.port'];
  const before = await Promise.all(files.map((file) => numberIn(file)));
  for (const port of before) await occupy(port);
  await rename(dir, `${dir} moved`);
  dir = `${dir} moved`;

  const servers = await start();

  const after = await Promise.all(files.map((file) => numberIn(file)));
  expect(reports).toEqual(
    ['Kafka', "Kafka's controller", 'Postgres'].map(
      (title, i) => `Port ${before[i]} is taken, so ${title} moves to port ${after[i]}.`,
    ),
  );
  await expectNotes(servers);
});

test('a demanded Kafka port that is taken is refused', async () => {
  const kafkaPort = await numberIn('kafka.port');
  await occupy(kafkaPort);

  await expect(start({ kafkaPort })).rejects.toEqual(
    new SetupError(
      `Port ${kafkaPort} is in use or not allowed. Free it, or set HOOKYARD_KAFKA_PORT to another port.`,
    ),
  );
  expect(ownServers()).toEqual([]);
});

test('a server that fails says why, and the other one is stopped', async () => {
  const file = join(dir, 'postgres/data/postgresql.auto.conf');
  const original = await readFile(file);
  cleanups.push(() => writeFile(file, original));
  await appendFile(file, 'no_such_setting = 1\n');

  await expect(start()).rejects.toThrow(/^Postgres did not start \(code 1\)\. See .*\n.*contains errors/);
  expect(ownServers()).toEqual([]);
});

test('data of another major version is refused', async () => {
  const file = join(dir, 'postgres/data/PG_VERSION');
  const original = await readFile(file);
  cleanups.push(() => writeFile(file, original));
  await writeFile(file, '99\n');

  await expect(start()).rejects.toThrow('was written by Postgres 99');
});

test('an interrupted first start leaves nothing running, and the next one works beside another', async () => {
  const other = join(parent, 'other');
  const interrupt = new AbortController();
  const starting = start({ signal: interrupt.signal }, other);
  await until(() => stat(join(other, 'postgres/draft/PG_VERSION')).then(Boolean, () => false));

  interrupt.abort('interrupted');

  await expect(starting).rejects.toBe('interrupted');
  expect(ownServers()).toEqual([]);
  await cleanUp();
  const first = await start({ kafka: false });
  const second = await start({}, other);
  expect(await query(first.databaseUrl, "SELECT to_regclass('notes') AS t")).toEqual([{ t: 'notes' }]);
  expect(await query(second.databaseUrl, "SELECT to_regclass('notes') AS t")).toEqual([{ t: null }]);
});
