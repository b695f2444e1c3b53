import { type Database, lock, type Sql } from '@hookyard/store';

/** A document's records lie on many partitions. Writers take turns, so each sees what the others wrote. */
export function inTurn<Result>(database: Database, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  return database.transaction(async (sql) => {
    await lock(sql, 'audit');
    return work(sql);
  });
}
