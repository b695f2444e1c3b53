import type { Page, SearchQuery } from '@hookyard/contracts';
import { encodeCursor, type Listing, listPage, type Sql, type Where } from '@hookyard/store';
import { waitFor, type Work } from '@hookyard/turns';
import { chunksBySize, type Sized } from '../events/stored-events.js';
import { excerptFinder } from './excerpt.js';

export interface Match {
  source: 'event' | 'rejection';
  /** An event's key, or a rejection's id. */
  key: string;
  excerpt: string | null;
}

interface Candidate extends Sized, Pick<Match, 'source'> {
  at: string;
  position: number;
  /** The ids that are searched beside its data. */
  ids: string;
}

/** One call reads no more than this, and then hands back a cursor. */
const MAX_ITEMS = 10_000;
const MAX_BYTES = 32 * 2 ** 20;
/** Postgres's answer is read with no break, so it is kept short. */
const ITEMS_AT_ONCE = 200;

const listing: Listing = {
  columns: 'source, key, at, position, ids, size',
  from: `(
    select 'event' as source, replace(key::text, '-', '') as key, account, accepted_at as at, position,
      concat_ws(' ', document, id) as ids, coalesce(octet_length(data), 0) as size from audit.events
    union all
    select 'rejection', id, account, at, position, id, octet_length(value) from audit.rejections where not accepted
  ) items`,
  order: [
    ['at', 'timestamptz'],
    ['position', 'bigint'],
    ['key', 'text'],
  ],
  direction: 'desc',
};

async function textsOf(sql: Sql, chunk: Candidate[]): Promise<Map<string, Buffer | null>> {
  const keysOf = (source: Match['source']): string[] =>
    chunk.filter((item) => item.source === source).map(({ key }) => key);
  const rows = await sql.query<{ key: string; bytes: Buffer | null }>(
    `select replace(key::text, '-', '') as key, data as bytes from audit.events where key = any ($1)
     union all select id, value from audit.rejections where id = any ($2)`,
    [keysOf('event'), keysOf('rejection')],
  );
  return new Map(rows.map(({ key, bytes }) => [key, bytes]));
}

/** A cursor from which a scan starts at the newest item. */
export const START_CURSOR = encodeCursor(['9999-01-01T00:00:00.000Z', 0, '']);

/** Looks for text in the data and ids of events and rejected records, newest first. */
export function* scan(
  sql: Sql,
  scoped: () => Where,
  query: SearchQuery,
): Work<{ matches: Match[]; next: string | null }> {
  const excerptOf = excerptFinder(query.q);
  const matches: Match[] = [];
  let [bytes, next]: [number, string | null] = [0, query.cursor ?? START_CURSOR];
  for (let count = 0; next !== null && count < MAX_ITEMS; count += ITEMS_AT_ONCE) {
    const page: Page<Candidate> = yield* waitFor(
      listPage<Candidate>(sql, listing, scoped().between('at', query), {
        limit: ITEMS_AT_ONCE,
        cursor: next,
      }),
    );
    for (const chunk of chunksBySize(page.items)) {
      const texts = yield* waitFor(textsOf(sql, chunk));
      for (const item of chunk) {
        const { source, key, at, position } = item;
        const excerpt = (yield* excerptOf(texts.get(key)?.toString() ?? '')) ?? (yield* excerptOf(item.ids));
        if (excerpt !== undefined) matches.push({ source, key, excerpt });
        if (matches.length < query.limit && (bytes += item.size) <= MAX_BYTES) continue;
        return { matches, next: item === page.items.at(-1) ? page.next : encodeCursor([at, position, key]) };
      }
    }
    next = page.next;
  }
  return { matches, next };
}
