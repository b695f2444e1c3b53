import { Database } from '@hookyard/store';
import { SETUP_MS } from './installation.js';
import { shareServers } from './servers/share.js';

/** Gives a test file one service's schema in a database of its own. */
export function useDatabase(schema, migrations, entities = []) {
  const context = {} as { database: Database };
  let servers;
  beforeAll(async () => {
    servers = await shareServers();
    // Two at once, as when two instances start together.
    const [database, rival] = [0, 1].map(
      () => new Database(servers.env.DATABASE_URL, schema, migrations, entities),
    );
    await Promise.all([database.open(), rival.open()]);
    await rival.close();
    context.database = database;
  }, SETUP_MS);
  afterAll(async () => {
    await context.database.close();
    await servers.release();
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
