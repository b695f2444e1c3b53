import { Database } from '@hookyard/store';
import { DataFolder, startServers } from '@hookyard/embedded';
import { temporaryFolder } from '@hookyard/testing';
import { rmSync } from 'node:fs';
import { SETUP_MS } from './installation.js';

/** Gives a test file one service's schema on a new Postgres. */
export function useDatabase(schema, migrations) {
  const context = {} as { database: Database };
  let folder, servers;
  beforeAll(async () => {
    folder = await DataFolder.open(await temporaryFolder());
    servers = await startServers({ folder, postgres: true, kafka: false, report: () => {} });
    // Two at once, as when two instances start together.
    const [database, rival] = [0, 1].map(() => new Database(servers.databaseUrl, schema, migrations));
    await Promise.all([database.open(), rival.open()]);
    await rival.close();
    context.database = database;
  }, SETUP_MS);
  afterAll(async () => {
    await context.database.close();
    await servers.stop({ discard: true });
    await folder.close();
    rmSync(folder.path, { recursive: true });
  });
  return context;
}

/** How many pages a statement touches, from its executed plan. Its writes are rolled back. */
export async function pagesTouched(database, text, parameters) {
  let pages;
  await database
    .transaction(async (sql) => {
      const [row] = await sql.query(`explain (analyze, buffers, format json) ${text}`, parameters);
      const [{ Plan: plan }] = Object.values(row)[0];
      pages = plan['Shared Hit Blocks'] + plan['Shared Read Blocks'];
      throw new Error('Roll back');
    })
    .catch((error) => pages ?? Promise.reject(error));
  return pages;
}
