import type { Sql } from '@hookyard/store';
import { type About, remakeDocuments } from '../documents/refresh-documents.js';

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
