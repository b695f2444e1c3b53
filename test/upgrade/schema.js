import { Installation } from '@hookyard/testing';
import { query } from '../support/postgres.js';
import { shareServers } from '../support/servers/share.js';

const COLUMNS_AND_INDEXES = `
  select concat_ws(' ', table_schema, table_name, column_name, udt_name, collation_name, is_nullable, column_default) as line
  from information_schema.columns where table_schema !~ '^(pg_|information_schema)'
  union all select indexdef from pg_indexes where schemaname !~ '^pg_'`;

/** A line for each column and each index of a database. */
export async function schemaOf(DATABASE_URL) {
  return (await query({ env: { DATABASE_URL } }, COLUMNS_AND_INDEXES)).map(({ line }) => line).sort();
}

/** The schema that today's build makes in an empty database. */
export async function newSchema() {
  const installation = new Installation(await shareServers());
  try {
    await installation.serve();
    return await schemaOf(installation.env.DATABASE_URL);
  } finally {
    await installation.destroy();
  }
}
