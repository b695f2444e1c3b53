import { type Database, lock, type Sql } from '@hookyard/store';
import { INDEXES_ONLY } from '../events/by-index.js';

const BARRIER = 'audit';

/**
 * Runs a transaction that adds to the log. Any number of them run at once: they share one lock, whose only use is to let
 * an erasure wait for those that are under way.
 */
export function asWriter<Result>(database: Database, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  return database.transaction(async (sql) => {
    await sql.query(
      `select pg_advisory_xact_lock_shared(hashtextextended('hookyard.${BARRIER}', 0)), ${INDEXES_ONLY}`,
    );
    return work(sql);
  });
}

/** Resolves once every write that began before this call has ended. */
export function awaitWriters(database: Database): Promise<void> {
  return lock(database, BARRIER);
}
