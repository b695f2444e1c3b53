import type { Database, Sql } from '@hookyard/store';
import { IS_UNFINISHED } from '../deliveries/siblings.js';
import { type DocumentRef, refreshDocuments, settleDocuments } from '../documents/refresh-documents.js';
import { IS_COUNTED } from '../stats/attempts.js';
import { markingStale } from '../stats/stale-sums.js';
import { useIndexesOnly } from './by-index.js';

const ROWS_PER_BATCH = 10_000;

/** Rolls back a removal that has met a delivery which must stay. */
class StillInUse extends Error {}

/** Deletes rows by their event's key. It first locks them in the order in which writers do, so that the two cannot deadlock. */
function deleting(table: string, eventKey: string, lockOrder: string): string {
  const rows = `audit.${table} where ${eventKey} = any ($1)`;
  return `delete from ${rows} and (select count(*) from (select from ${rows} order by ${lockOrder} for update) locked) > 0`;
}

const EVENTS = `${deleting('events', 'key', 'key')} returning account, mailbox, document`;
// Sorting by an expression keeps Postgres from reading all of the primary key for its order.
const DELIVERIES = `
  with removed as (${deleting('deliveries', 'event_key', `id || ''`)} returning account, mailbox, document, status, changed_at, delivered_at),
  marked as (${markingStale('delivered_at', 'removed where delivered_at is not null')})
  select account, mailbox, document, bool_or(${IS_UNFINISHED} or changed_at >= $2) as is_in_use from removed group by 1, 2, 3`;
const BODIES = deleting('bodies', 'event_key', 'event_key, digest');
const ENTRIES = `
  with removed as (${deleting('entries', 'event_key', 'event_key, key')} returning account, at, kind)
  ${markingStale('at', `removed where ${IS_COUNTED}`)}`;

/**
 * Removes every row that has one of these event keys, even if the event itself is missing. Given `idleSince`, it removes
 * nothing and gives false if one of the deliveries is unfinished, or has changed since then.
 */
export async function removeEvents(database: Database, keys: string[], idleSince?: string): Promise<boolean> {
  if (keys.length === 0) return true;
  const remove = async (sql: Sql): Promise<DocumentRef[]> => {
    await useIndexesOnly(sql);
    const events = await sql.query<DocumentRef>(EVENTS, [keys]);
    const deliveries = await sql.query<DocumentRef & { isInUse: boolean }>(DELIVERIES, [
      keys,
      idleSince ?? null,
    ]);
    if (idleSince !== undefined && deliveries.some(({ isInUse }) => isInUse)) throw new StillInUse();
    await sql.query(BODIES, [keys]);
    await sql.query(ENTRIES, [keys]);
    const touched = [...events, ...deliveries];
    await refreshDocuments(sql, touched);
    return touched;
  };
  try {
    await settleDocuments(database, await database.transaction(remove));
    return true;
  } catch (error) {
    if (error instanceof StillInUse) return false;
    throw error;
  }
}

/** Splits event keys into batches that are quick to remove. One event can have 10,000 deliveries. */
export async function batchesOf(sql: Sql, keys: string[]): Promise<string[][]> {
  const sized = await sql.query<{ key: string; rows: number }>(
    `select key, (select count(*) from audit.entries where event_key = k.key)
       + (select count(*) from audit.deliveries where event_key = k.key) as rows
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
    await removeEvents(database, batch);
    yield;
  }
}
