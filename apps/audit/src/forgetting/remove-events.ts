import type { Database, Sql } from '@hookyard/store';
import { type About, remakeDocuments } from '../documents/refresh-documents.js';
import { inTurn } from '../projection/in-turn.js';

const ROWS_AT_ONCE = 10_000;

/** Removes all that the log has under these events' keys, whether or not it has the events. Callers hold the log's lock. */
export async function removeEvents(sql: Sql, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  const removed = await sql.query<About>(
    `with bodies as (delete from audit.bodies where event_key = any ($1)),
     deliveries as (delete from audit.deliveries where event_key = any ($1)),
     entries as (delete from audit.entries where event_key = any ($1))
     delete from audit.events where key = any ($1) returning account, mailbox, document`,
    [keys],
  );
  await remakeDocuments(sql, removed);
}

/** Groups of keys that each hold the log's lock only briefly. One table can give an event 10,000 deliveries. */
export async function portionsOf(sql: Sql, keys: string[]): Promise<string[][]> {
  const sized = await sql.query<{ key: string; rows: number }>(
    `select key, (select count(*) from (select from audit.entries where event_key = k.key limit ${ROWS_AT_ONCE}) e)
       + (select count(*) from (select from audit.deliveries where event_key = k.key limit ${ROWS_AT_ONCE}) d) as rows
     from unnest($1::uuid[]) as k (key)`,
    [[...new Set(keys)]],
  );
  const portions: string[][] = [];
  let total = Infinity;
  for (const { key, rows } of sized) {
    if ((total += rows) > ROWS_AT_ONCE) {
      portions.push([]);
      total = rows;
    }
    portions.at(-1)?.push(key);
  }
  return portions;
}

/** Yields after each portion. */
export async function* removeInPortions(database: Database, keys: string[]): AsyncGenerator<void> {
  for (const portion of await portionsOf(database, keys)) {
    await inTurn(database, (sql) => removeEvents(sql, portion));
    yield;
  }
}
