// A fixture is a release's data folder in a form that any machine can open. Postgres's files belong to one major
// version and one platform, so a SQL dump stands in for them.
import { execFile } from 'node:child_process';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { DataFolder, startServers } from '@hookyard/embedded';
import { freePort, temporaryFolder } from '@hookyard/testing';
import pg from 'pg';

export const RELEASES = resolve('test/upgrade/releases');
export const TRANSCRIPT = 'transcript.json';
const DUMP = 'postgres.sql';
const ARCHIVE = 'data-folder.tar.gz';

/** Kafka makes its indexes again, and they are mostly zeros. The servers' output names the machine's paths. */
const LEFT_OUT = ['./postgres', './lock', './postgres.log*', './kafka.log*', '*.index', '*.timeindex'];
const PORT_FILES = ['postgres.port', 'kafka.port', 'kafka-controller.port'];

const run = (command, ...args) => promisify(execFile)(command, args, { maxBuffer: Infinity });

async function withPostgres(path, work) {
  const folder = await DataFolder.open(path);
  try {
    const servers = await startServers({ folder, postgres: true, kafka: false, report: () => {} });
    return await work(servers.databaseUrl).finally(() => servers.stop());
  } finally {
    await folder.close();
  }
}

/** Writes the data folder of a stopped installation into a fixture. It needs GNU tar. */
export async function pack(dataFolder, fixture) {
  const excluded = LEFT_OUT.map((pattern) => `--exclude=${pattern}`);
  const anonymous = ['--owner=0', '--group=0', '--numeric-owner', '--sort=name'];
  await run('tar', '-czf', join(fixture, ARCHIVE), ...excluded, ...anonymous, '-C', dataFolder, '.');
  // Not every server is built with lz4.
  const portable = ['--inserts', '--no-owner', '--no-toast-compression'];
  const { stdout } = await withPostgres(dataFolder, (url) => run('pg_dump', ...portable, url));
  // Only psql knows the backslash commands, and only Postgres 17 and later know that setting.
  const notPortable = /^(\\(un)?restrict|SET transaction_timeout) .*\n/gm;
  await writeFile(join(fixture, DUMP), stdout.replace(notPortable, ''));
}

/** Makes a new data folder from a fixture, with this machine's Postgres, and gives its path. */
export async function unpack(fixture) {
  const [dataFolder, scratch] = [await temporaryFolder(), await temporaryFolder()];
  await run('tar', '-xzf', join(fixture, ARCHIVE), '--no-same-owner', '-C', dataFolder);
  // Two runs side by side would both find the recorded ports free.
  for (const file of PORT_FILES) await writeFile(join(dataFolder, file), `${await freePort()}\n`);

  // The database is made in another folder, so that the program is the first of today's code to open the release's.
  await writeFile(join(scratch, 'postgres.password'), await readFile(join(dataFolder, 'postgres.password')));
  await withPostgres(scratch, async (url) => {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(await readFile(join(fixture, DUMP), 'utf8')).finally(() => client.end());
  });
  await rename(join(scratch, 'postgres'), join(dataFolder, 'postgres'));
  await rm(scratch, { recursive: true });
  return dataFolder;
}
