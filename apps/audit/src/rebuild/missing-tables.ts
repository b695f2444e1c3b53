import type { Database } from '@hookyard/store';
import { migrations } from '../migrations.js';

const TABLES = migrations.flatMap(({ sql }) => sql.match(/(?<=create table audit\.)\w+/g) ?? []);

/** Makes again, empty, each table that was dropped. The migrations, which have run already, are run beside the rest. */
export function remakeMissingTables(database: Database): Promise<void> {
  return database.transaction(async (sql) => {
    const missing = await sql.query<{ name: string }>(
      `select name from unnest($1::text[]) as name where to_regclass('audit.' || name) is null`,
      [TABLES],
    );
    if (missing.length === 0) return;
    await sql.query('create schema audit_anew');
    for (const migration of migrations) await sql.query(migration.sql.replaceAll('audit.', 'audit_anew.'));
    for (const { name } of missing)
      await sql.query(`alter table if exists audit_anew.${name} set schema audit`);
    await sql.query('drop schema audit_anew cascade');
  });
}
