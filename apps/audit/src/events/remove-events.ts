import type { Database, Sql } from '@hookyard/store';
import { type DocumentRef, recreateDocuments } from '../documents/refresh-documents.js';
import { withLogLock } from '../projection/log-lock.js';

const ROWS_PER_BATCH = 10_000;

/** Removes every row that has one of these event keys, even if the event itself is missing. The caller holds the log's lock. */
export async function removeEvents(sql: Sql, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  const removed = await sql.query<DocumentRef>(
    `with bodies as (delete from audit.bodies where event_key = any ($1)),
     deliveries as (delete from audit.deliveries where event_key = any ($1)),
     entries as (delete from audit.entries where event_key = any ($1))
     delete from audit.events where key = any ($1) returning account, mailbox, document`,
    [keys],
  );
  await recreateDocuments(sql, removed);
}

/** Splits event keys into batches that are quick to remove under the log's lock. One event can have 10,000 deliveries. */
export async function batchesOf(sql: Sql, keys: string[]): Promise<string[][]> {
  const sized = await sql.query<{ key: string; rows: number }>(
    `select key, (select count(*) from (select from audit.entries where event_key = k.key limit ${ROWS_PER_BATCH}) e)
       + (select count(*) from (select from audit.deliveries where event_key = k.key limit ${ROWS_PER_BATCH}) d) as rows
     from unnest($1::uuid[]) as k (key)`,
    [[...new Set(keys)]],
  );
  const batches: string[][] = [];
  let total = Infinity;
  for (const { key, rows } of sized) {
    if ((total += rows) > ROWS_PER_BATCH) {
      batches.push([]);
      total = rows;
    }
    batches.at(-1)?.push(key);
  }
  return batches;
}

/** Yields after each batch. */
export async function* removeInBatches(database: Database, keys: string[]): AsyncGenerator<void> {
  for (const batch of await batchesOf(database, keys)) {
    await withLogLock(database, (sql) => removeEvents(sql, batch));
    yield;
  }
}
