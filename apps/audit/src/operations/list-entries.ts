import type { LogQuery, Page, StoryEntry } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { type Listing, listPage, type Sql } from '@hookyard/store';
import { whereAbout } from '../events/where-about.js';
import type { EntryRow } from '../projection/rows.js';
import { tell } from '../story/tell.js';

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

/** The condition of the small indexes that leave the two everyday kinds out. */
const UNUSUAL = `kind not in ('received', 'delivered')`;

export async function listEntries(sql: Sql, caller: Caller, query: LogQuery): Promise<Page<StoryEntry>> {
  const [lowest, highest] = ['0', '9'].map((digit) => query.responseStatus?.replace(/x/gi, digit));
  const where = whereAbout(caller, query)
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
  return { items: await tell(sql, items), next };
}
