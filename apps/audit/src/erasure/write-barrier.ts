import { type Database, lock, prepared, type Sql } from '@hookyard/store';

const BARRIER = 'audit';
const ENTER = prepared(`select pg_advisory_xact_lock_shared(hashtextextended('hookyard.${BARRIER}', 0))`);

/**
 * Runs a transaction that adds to the log. Any number of them run at once: they share one lock, whose only use is to let
 * an erasure wait for those that are under way.
 */
export function asWriter<Result>(database: Database, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  return database.transaction(async (sql) => {
    await sql.query(ENTER);
    return work(sql);
  });
}

/** Resolves once every write that began before this call has ended. */
export function awaitWriters(database: Database): Promise<void> {
  return lock(database, BARRIER);
}
