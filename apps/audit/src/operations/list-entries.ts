import type { LogQuery, Page, StoryEntry } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { type Listing, listPage, type Sql } from '@hookyard/store';
import { sharedFilters } from '../events/shared-filters.js';
import type { EntryRow } from '../projection/rows.js';
import { toStoryEntries } from '../story/story-entries.js';

const listing: Listing = {
  columns: '*',
  from: 'audit.entries',
  order: [
    ['at', 'timestamptz'],
    ['event_key', 'uuid'],
    ['key', 'text'],
  ],
  direction: 'desc',
};

/** The condition of the partial indexes on `audit.entries`. Postgres uses them only if a query implies it. */
const UNUSUAL = `kind not in ('received', 'delivered')`;

export async function listEntries(sql: Sql, caller: Caller, query: LogQuery): Promise<Page<StoryEntry>> {
  const [lowest, highest] = ['0', '9'].map((digit) => query.responseStatus?.replace(/x/gi, digit));
  const where = sharedFilters(caller, query)
    .given('kind = ?', query.kind)
    .given('error = ?', query.error)
    .given('response_status >= ?', lowest)
    .given('response_status <= ?', highest)
    .given(
      'event_key = (select event_key from audit.deliveries where id = ?) and delivery = ?',
      query.delivery,
    )
    .between('at', query);
  if (query.error !== undefined || Number(lowest) >= 300) where.always(UNUSUAL);
  const { items, next } = await listPage<EntryRow>(sql, listing, where, query);
  return { items: await toStoryEntries(sql, items), next };
}
