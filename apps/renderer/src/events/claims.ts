import { derive, digestOf, type EventFacts, type Topic, topicOf } from '@hookyard/contracts';
import { type Database, lock, Rowset, type Sql } from '@hookyard/store';
import type { AcceptedEvent } from './accepted-event.js';
import { reserveRows } from './task-rows.js';

export interface Claim {
  key: string;
  channel: string;
  type: string;
  id: string;
  place: string;
  document: string | null;
  digest: string;
}

export interface StandingClaim extends Pick<Claim, 'key' | 'place' | 'document' | 'digest'> {
  /** The number of a task batch's first row. */
  firstRow: number | null;
}

/** An event, its own claim, and the one that stands for its id. It is the first with that id if their places agree. */
export interface Claimed {
  source: AcceptedEvent;
  own: Claim;
  standing: StandingClaim;
}

export const claimColumns = {
  key: 'uuid',
  channel: 'uuid',
  type: 'text',
  id: 'text',
  place: 'text',
  document: 'text',
  digest: 'uuid',
} as const;
const claims = new Rowset<Claim>(claimColumns);

// The update changes nothing. It makes the statement return a standing claim, even one committed a moment ago.
// Most claims stand as they were made, and are not sent back.
const CLAIM = `
  with standing as (
    insert into renderer.claims as c (${claims.names})
    select distinct on (key) ${claims.names} from ${claims.table} order by key, n
    on conflict (key) do update set place = c.place
    returning key, place, document, digest, first_row, xmax = 0 as is_new
  )
  select key, place, document, digest, first_row from standing where not is_new`;

export function channelOf(
  { account, mailbox }: Pick<EventFacts, 'account' | 'mailbox'>,
  topic: Topic,
): string {
  return derive(account, mailbox, topic);
}

function claimOf({ event, place, data }: AcceptedEvent): Claim {
  const { key, type, id, document } = event;
  return {
    key,
    channel: channelOf(event, topicOf(type)),
    type,
    id,
    place,
    document,
    digest: digestOf(data?.bytes ?? ''),
  };
}

async function claimIds(sql: Sql, sources: AcceptedEvent[]): Promise<Claimed[]> {
  const wanted = sources.map((source) => ({ source, own: claimOf(source) }));
  const rows = await sql.query<StandingClaim>(CLAIM, claims.parameters(wanted.map(({ own }) => own)));
  const standing = new Map(rows.map((row) => [row.key, row]));
  return wanted.map(({ source, own }) => {
    const { key, place, document, digest } = own;
    if (!standing.has(key)) standing.set(key, { key, place, document, digest, firstRow: null });
    return { source, own, standing: standing.get(key) as StandingClaim };
  });
}

/** Gives each event id to the first record that has it, and with it a task's next row numbers. */
export async function claim(database: Database, sources: AcceptedEvent[]): Promise<Claimed[]> {
  if (sources.length === 0) return [];
  if (!sources.some(({ event }) => event.type === 'task.data')) return claimIds(database, sources);
  return database.transaction(async (sql) => {
    await lock(sql, 'renderer.tasks');
    const claimed = await claimIds(sql, sources);
    await reserveRows(sql, claimed);
    return claimed;
  });
}

/** An event that is sent again stays longer in the queue's memory and in the log, so its id must stay taken too. */
export async function renewClaims(sql: Sql, keys: string[]): Promise<void> {
  if (keys.length > 0)
    await sql.query('update renderer.claims set resent_at = now() where key = any ($1)', [keys]);
}
