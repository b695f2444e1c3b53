import type { Database } from '@hookyard/store';
import { migrations } from '../migrations.js';

const TABLES = migrations.flatMap(({ sql }) => sql.match(/(?<=create table audit\.)\w+/g) ?? []);

/** Recreates each dropped table, empty. It runs all migrations in a scratch schema, and moves the missing tables over. */
export function recreateMissingTables(database: Database): Promise<void> {
  return database.transaction(async (sql) => {
    const missing = await sql.query<{ name: string }>(
      `select name from unnest($1::text[]) as name where to_regclass('audit.' || name) is null`,
      [TABLES],
    );
    if (missing.length === 0) return;
    await sql.query('create schema audit_scratch');
    for (const migration of migrations) await sql.query(migration.sql.replaceAll('audit.', 'audit_scratch.'));
    for (const { name } of missing)
      await sql.query(`alter table if exists audit_scratch.${name} set schema audit`);
    await sql.query('drop schema audit_scratch cascade');
  });
}
