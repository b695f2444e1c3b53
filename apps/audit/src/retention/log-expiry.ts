import { Bus } from '@hookyard/bus';
import { Expiry } from '@hookyard/platform';
import { Database, drain, type Listing, listPage, Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { withLogLock } from '../projection/log-lock.js';
import { batchesOf, removeEvents } from '../events/remove-events.js';
import { oldestEvents, renewEventIds } from './renew-event-ids.js';

const KEYS_PER_PAGE = 500;

/** Old events are listed first. Old deliveries and entries are listed too, to find those whose event was never logged. */
const LISTINGS: Listing[] = [
  oldestEvents,
  {
    columns: 'event_key',
    from: 'audit.deliveries',
    order: [
      ['created_at', 'timestamptz'],
      ['id', 'text'],
    ],
    direction: 'asc',
  },
  {
    columns: 'event_key',
    from: 'audit.entries',
    order: [
      ['at', 'timestamptz'],
      ['event_key', 'uuid'],
      ['key', 'text'],
    ],
    direction: 'asc',
  },
];

const isInUse = (key: string): string =>
  `exists (select from audit.deliveries where event_key = ${key} and (status in ('pending', 'retrying', 'held') or changed_at >= $2))`;

const EXPIRED = `
  select distinct key from unnest($1::uuid[]) as k (key)
  where not exists (select from audit.events e where e.key = k.key and accepted_at >= $2)
    and not ${isInUse('k.key')}
    -- A document must not fall back to older data, so its latest event stays as long as its other events do.
    and not exists (
      select from audit.events e
      join audit.documents d on (d.id, d.mailbox, d.account, d.event_key) = (e.document, e.mailbox, e.account, e.key)
      join audit.events other on (other.document, other.mailbox, other.account, other.standing) = (e.document, e.mailbox, e.account, e.standing)
      where e.key = k.key and other.key <> e.key and (other.accepted_at >= $2 or ${isInUse('other.key')})
    )`;

/** Removes each event, with its whole story, that was accepted before a time and whose deliveries all ended before it. */
export async function* expireLog(database: Database, before: string): AsyncGenerator<void> {
  for (const listing of LISTINGS) {
    let cursor: string | undefined;
    do {
      const where = new Where().between(listing.order[0][0], { to: before });
      const { items, next } = await listPage<{ eventKey: string }>(database, listing, where, {
        limit: KEYS_PER_PAGE,
        cursor,
      });
      const keys = items.map(({ eventKey }) => eventKey);
      for (const batch of await batchesOf(database, keys)) {
        await withLogLock(database, async (sql) => {
          const expired = await sql.query<{ key: string }>(EXPIRED, [batch, before]);
          await removeEvents(
            sql,
            expired.map(({ key }) => key),
          );
        });
        yield;
      }
      cursor = next ?? undefined;
    } while (cursor);
  }
  for (const table of ['audit.rejections', 'audit.reprocesses'])
    yield* drain(database, table, 'at < $1', [before]);
  yield* drain(database, 'audit.replays', `status <> 'running' and stepped_at < $1`, [before]);
}

@Injectable()
export class LogExpiry extends Expiry {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {
    super();
  }

  protected async *expire(before: string): AsyncGenerator<void> {
    yield* expireLog(this.database, before);
    yield* renewEventIds(this.database, this.bus, before);
  }
}
