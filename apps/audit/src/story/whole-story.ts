import type { StoryEntry } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import type { EntryRow } from '../projection/rows.js';
import { entriesOfEvents } from './entry-sources.js';
import { toStoryEntries } from './story-entries.js';

const STORY_ENTRIES = 1000;

/** The latest entries of some events, oldest first. `events` is a query of their `key` and `position`. */
export async function storyOf(
  sql: Sql,
  events: string,
  parameters: unknown[],
): Promise<{ story: StoryEntry[]; earlierEntries: number }> {
  const entries = await sql.query<EntryRow & { total: number }>(
    `select n.*, count(*) over () as total from (${events}) e
     cross join lateral (${entriesOfEvents('= e.key')}) n
     order by n.at desc, e.position desc, e.key desc, n.key desc limit ${STORY_ENTRIES}`,
    parameters,
  );
  const earlierEntries = (entries[0]?.total ?? 0) - entries.length;
  return { story: await toStoryEntries(sql, entries.reverse()), earlierEntries };
}
