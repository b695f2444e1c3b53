import { topics } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import type { Sql, Where } from '@hookyard/store';
import { isMoving } from '../move/is-moving.js';

/**
 * The indexes on types leave out `document.processed`, so that documents are written at no extra cost. Where there are
 * documents, most rows have that type, and the indexes on time find them as quickly.
 */
export function hasTypeIndex(type: string | undefined): boolean {
  return type !== undefined && type !== topics.documentProcessed;
}

/** SQL for the type of the event with this key. Its deliveries may have reached the log before it. */
export function typeOfEvent(key: string): string {
  return `coalesce((select type from audit.events where key = ${key}),
    (select event_type from audit.deliveries where event_key = ${key} order by event_key limit 1))`;
}

/** An entry that an earlier version stored has no type. `LogMover` gives one only to those that an index must find. */
export const TYPE_OF_ENTRY = `coalesce(entries.event_type, ${typeOfEvent('entries.event_key')})`;

/** SQL for an entry's type, which lets Postgres use the indexes on types wherever they have every entry of this one. */
export async function typeColumnFor(sql: Sql, type: string | undefined): Promise<string> {
  return hasTypeIndex(type) && !(await isMoving(sql)) ? 'event_type' : TYPE_OF_ENTRY;
}

/**
 * Deliveries and entries are indexed by type only within an account. Across accounts they are read newest first, and
 * this ends the reading where the type's first event is, or at once if there is none. The minute allows for clocks.
 */
export function sinceFirstOfType(
  where: Where,
  time: string,
  caller: Caller,
  type: string | undefined,
): Where {
  if (caller.scope !== undefined || !hasTypeIndex(type)) return where;
  return where.given(
    `${time} >= (select accepted_at from audit.events where type = ? order by accepted_at limit 1) - interval '1 minute'`,
    type,
  );
}
