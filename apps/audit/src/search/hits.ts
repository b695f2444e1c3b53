import type { Rejected, SearchHit, StoryEntry } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import type { DeliveryRow, EntryRow } from '../projection/rows.js';
import { toStoryEntries } from '../story/story-entries.js';
import type { Match } from './scan.js';

const STORY_ENTRIES = 20;

async function storyOf(sql: Sql, eventKey: string, delivery: string | null): Promise<StoryEntry[]> {
  const entries = await sql.query<EntryRow>(
    `select * from audit.entries where event_key = $1 and ($2::text is null or delivery = $2) order by at desc, key desc limit ${STORY_ENTRIES}`,
    [eventKey, delivery],
  );
  return toStoryEntries(sql, entries.reverse());
}

export async function deliveryHit(
  sql: Sql,
  { id, account, mailbox, createdAt, status, detail, eventKey }: DeliveryRow,
): Promise<SearchHit> {
  return {
    kind: 'delivery',
    id,
    account,
    mailbox,
    at: createdAt,
    status,
    excerpt: null,
    detail,
    story: await storyOf(sql, eventKey, id),
  };
}

/** An event that is about a document is shown as that document. */
async function eventHit(sql: Sql, { key, excerpt }: Match): Promise<SearchHit[]> {
  const rows = await sql.query<Omit<SearchHit, 'excerpt' | 'story'>>(
    `select case when document is null then 'event' else 'document' end as kind, coalesce(document, e.id) as id, e.account, e.mailbox,
       accepted_at as at, d.status,
       (select detail from audit.deliveries where event_key = e.key and error is not null order by changed_at desc limit 1) as detail
     from audit.events e left join audit.documents d on (d.id, d.mailbox, d.account) = (e.document, e.mailbox, e.account) where key = $1`,
    [key],
  );
  const story = await storyOf(sql, key, null);
  return rows.map((row) => ({ ...row, excerpt, story }));
}

async function rejectionHit(sql: Sql, { key, excerpt }: Match): Promise<SearchHit[]> {
  return (await sql.query<{ facts: string }>('select facts from audit.rejections where id = $1', [key])).map(
    ({ facts }) => {
      const { id, account, at, code, detail } = JSON.parse(facts) as Rejected;
      return { kind: 'rejection', id, account, mailbox: null, at, status: code, excerpt, detail, story: [] };
    },
  );
}

/** Turns matches into hits. A document becomes one hit, however many of its events matched. */
export async function hitsOf(sql: Sql, matches: Match[]): Promise<SearchHit[]> {
  const hits = new Map<string, SearchHit>();
  for (const match of matches) {
    for (const hit of await (match.source === 'event' ? eventHit : rejectionHit)(sql, match)) {
      const name = hit.kind === 'document' ? JSON.stringify([hit.account, hit.mailbox, hit.id]) : match.key;
      if (!hits.has(name)) hits.set(name, hit);
    }
  }
  return [...hits.values()];
}
