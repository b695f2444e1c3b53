import { listensTo, type Page, type SeenType, type TrafficQuery } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { decodeCursor, encodeCursor, type Sql } from '@hookyard/store';
import type { Catalogue } from '@hookyard/views';
import { inIndexOrder } from '../events/by-index.js';
import { IS_INDEXED, isOfType, NEWEST_OF_TYPE, realEvents } from './real-events.js';

const MOST_COUNTED = 10_000;
const NAMES_AT_ONCE = 250;
/** One call looks at no more names than this, and counts about this many events, before it hands back a cursor. */
const [MOST_NAMES, MOST_EVENTS] = [5000, 500_000];
const COUNTED_AT_ONCE = 10;

/** The next types by name. It jumps from each to the next in an index, so the number of their events does not matter. */
async function namesAfter(sql: Sql, caller: Caller, after: string): Promise<string[]> {
  const where = caller.where().always(IS_INDEXED);
  const next = (previous: string): string =>
    `select (select type from audit.events where ${where.text} and type > ${previous} order by type limit 1) as name`;
  const rows = await sql.query<{ name: string }>(
    `with recursive names as (${next(where.bind(after))} union all ${next('names.name')} from names where name is not null)
     select name from names where name is not null limit ${NAMES_AT_ONCE}`,
    where.parameters,
  );
  return rows.map(({ name }) => name);
}

/** Leaves out the types that have no real event in the range. */
function countsOf(
  sql: Sql,
  caller: Caller,
  types: string[],
  from: string | undefined,
): Promise<Pick<SeenType, 'type' | 'count' | 'lastSeenAt'>[]> {
  const where = realEvents(caller, from).always(isOfType('name'));
  return sql.query(
    `select name as type, count, last_seen_at from unnest(${where.bind(types)}::text[]) with ordinality as names (name, n)
     cross join lateral (
       select count(*), max(accepted_at) as last_seen_at from (
         select accepted_at from audit.events where ${where.text} order by ${NEWEST_OF_TYPE} limit ${MOST_COUNTED + 1}
       ) latest
     ) counted where count > 0 order by n`,
    where.parameters,
  );
}

/** One page of the types that the log has, by name. Hookyard's own types are left out, as no catalogue has them. */
export function listSeenTypes(
  snapshot: Sql,
  caller: Caller,
  catalogue: Pick<Catalogue, 'get'>,
  { catalogued, from, limit, cursor }: TrafficQuery,
): Promise<Page<SeenType>> {
  const entryOf = (type: string): ReturnType<Catalogue['get']> => catalogue.get(caller.scope ?? null, type);
  const isWanted = (type: string): boolean =>
    listensTo({ trigger: 'event', eventTypes: null }, type) &&
    (catalogued === undefined || catalogued === String(entryOf(type) !== undefined));
  return inIndexOrder(snapshot, async () => {
    const items: SeenType[] = [];
    const pageUpTo = (last: string): Page<SeenType> => ({ items, next: encodeCursor([last]) });
    let after = cursor === undefined ? '' : (decodeCursor(cursor, ['text'])[0] as string);
    let counted = 0;
    for (let seen = 0; seen < MOST_NAMES; seen += NAMES_AT_ONCE) {
      const names = await namesAfter(snapshot, caller, after);
      for (const wanted = names.filter(isWanted); wanted.length > 0;) {
        const some = wanted.splice(0, COUNTED_AT_ONCE);
        for (const { type, count, lastSeenAt } of await countsOf(snapshot, caller, some, from)) {
          const last = items.at(-1);
          if (last && (items.length === limit || counted >= MOST_EVENTS)) return pageUpTo(last.type);
          counted += count;
          const entry = entryOf(type);
          items.push({
            type,
            count: Math.min(count, MOST_COUNTED),
            countIsPartial: count > MOST_COUNTED,
            lastSeenAt,
            catalogued: entry !== undefined,
            hasSchema: Boolean(entry?.schema),
          });
        }
      }
      if (names.length < NAMES_AT_ONCE) return { items, next: null };
      after = names.at(-1) ?? after;
    }
    return pageUpTo(after);
  });
}
