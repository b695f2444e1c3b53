import { type Database, lock, type Sql } from '@hookyard/store';

/**
 * Runs a transaction under the lock that every writer of the log takes. A document's records are spread over many
 * partitions, so its status is only right if each writer sees what the others have written.
 */
export function withLogLock<Result>(
  database: Database,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (sql) => {
    await lock(sql, 'audit');
    return work(sql);
  });
}
