import {
  type Attempt,
  type DeliveryDetail,
  type DeliveryQuery,
  type DeliverySummary,
  deliverySummary,
  type Page,
  Problem,
  SAME_AS_DATA,
} from '@hookyard/contracts';
import type { Caller } from '@hookyard/service';
import { Database, type Listing, listPage, type Sql, Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { entriesOf } from '../projection/delivery-rows.js';
import type { DeliveryRow, EntryRow } from '../projection/rows.js';
import type { AttemptFacts } from '../story/facts.js';

const listing: Listing = {
  columns: '*',
  from: 'audit.deliveries',
  order: [
    ['created_at', 'timestamptz'],
    ['position', 'bigint'],
    ['coalesce(row, 0)', 'bigint'],
    ['id', 'text'],
  ],
  direction: 'desc',
};

export async function findDelivery(sql: Sql, caller: Caller, id: string): Promise<DeliveryRow> {
  const [row] = await sql.query<DeliveryRow>('select * from audit.deliveries where id = $1', [id]);
  if (!row || !caller.sees(row.account)) throw Problem.notFound('delivery', id);
  return row;
}

async function bodyOf(sql: Sql, { eventKey, bodyDigest }: DeliveryRow): Promise<string | null> {
  const [row] = await (bodyDigest === SAME_AS_DATA
    ? sql.query<{ bytes: Buffer }>('select data as bytes from audit.events where key = $1', [eventKey])
    : sql.query<{ bytes: Buffer }>('select bytes from audit.bodies where event_key = $1 and digest = $2', [
        eventKey,
        bodyDigest,
      ]));
  return row?.bytes.toString() ?? null;
}

/** Numbered through all of its rounds. */
async function attemptsOf(sql: Sql, { eventKey, id }: DeliveryRow): Promise<Attempt[]> {
  const entries = await sql.query<EntryRow>(
    `select * from audit.entries where event_key = $1 and key > $2 and key < $2 || '~' and key like '%a' order by key`,
    [eventKey, entriesOf(id)],
  );
  return entries.map(({ at, responseStatus, error, facts }, index) => {
    const { durationMs, url, responseBody, detail } = JSON.parse(facts) as AttemptFacts;
    return { number: index + 1, at, durationMs, url, responseStatus, responseBody, error, detail };
  });
}

@Injectable()
export class Deliveries {
  constructor(private readonly database: Database) {}

  async list(caller: Caller, query: DeliveryQuery): Promise<Page<DeliverySummary>> {
    const where = new Where()
      .given('account = ?', caller.scope)
      .given('mailbox = ?', query.mailbox)
      .given('webhook = ?', query.webhook)
      .given('status = ?', query.status)
      .given('event_key = any (array(select key from audit.events where document = ?))', query.document)
      .given('event_key = any (array(select key from audit.events where id = ?))', query.event)
      .between('created_at', query);
    const { items, next } = await listPage<DeliveryRow>(this.database, listing, where, query);
    return { items: items.map((row) => deliverySummary.parse(row)), next };
  }

  get(caller: Caller, id: string): Promise<DeliveryDetail> {
    return this.database.snapshot(async (sql) => {
      const row = await findDelivery(sql, caller, id);
      return {
        ...deliverySummary.parse(row),
        body: await bodyOf(sql, row),
        attempts: await attemptsOf(sql, row),
      };
    });
  }
}
