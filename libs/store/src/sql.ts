import type { EntitySchema, Repository } from 'typeorm';
import type { Prepared } from './prepared.js';

/** The pool, or one transaction. `classify.ts` says which errors its calls throw. */
export interface Sql {
  /** Column names come back in camelCase, times as RFC 3339 text, and bigints as numbers. */
  query<Row>(statement: string | Prepared, parameters?: unknown[]): Promise<Row[]>;
  /** Runs `work` with TypeORM's repository of one of the service's `entities`. */
  withRepository<Row extends object, Result>(
    entity: EntitySchema<Row>,
    work: (repository: Repository<Row>) => Promise<Result>,
  ): Promise<Result>;
}

/** Takes the advisory lock of this name. Other transactions that ask for it wait until this one ends. */
export async function lock(sql: Sql, name: string): Promise<void> {
  await sql.query('select pg_advisory_xact_lock(hashtextextended($1, 0))', [`hookyard.${name}`]);
}

/** The same lock, held for as long as `work` takes and with no transaction. `sql` must be a session. */
export async function withSessionLock(sql: Sql, name: string, work: () => Promise<void>): Promise<void> {
  await sql.query('select pg_advisory_lock(hashtextextended($1, 0))', [`hookyard.${name}`]);
  try {
    await work();
  } finally {
    await sql.query('select pg_advisory_unlock(hashtextextended($1, 0))', [`hookyard.${name}`]);
  }
}
