// `delivery.sent` remembers the deliveries that finished without a row, as `delivery.seen` does those that had one.
// Each of its rows lists many ids that were made in the same second, so a delivery costs no row and no index entry.
import type { DeliveryFacts } from '@hookyard/contracts';
import { prepared, type Sql } from '@hookyard/store';

export type Made = Pick<DeliveryFacts, 'id' | 'createdAt'>;

function columnsOf(deliveries: Made[]): [string[], number[]] {
  return [
    deliveries.map(({ id }) => id),
    deliveries.map(({ createdAt }) => Math.floor(Date.parse(createdAt) / 1000)),
  ];
}

const NOTE = prepared(`
  insert into delivery.sent (second, ids)
  select second, array_agg(id) from unnest($1::text[], $2::bigint[]) as r (id, second) group by second`);

export async function noteSent(sql: Sql, deliveries: Made[]): Promise<void> {
  if (deliveries.length === 0) return;
  await sql.query(NOTE, columnsOf(deliveries));
}

// Each subquery with "offset 0" is planned alone, as a lookup in its index, whatever Postgres believes of the table's size.
// "is true" makes Postgres hash the batch's ids, and not go through them for each id that was sent.
const HANDLED = prepared(`
  select id from unnest($1::text[]) as r (id)
    cross join lateral (select from delivery.seen s where s.id = r.id offset 0) queued
  union all
  select id from unnest($2::bigint[]) as r (second)
    cross join lateral (select ids from delivery.sent s where s.second = r.second offset 0) sent
    cross join unnest(ids) as id
  where (id in (select unnest($1))) is true`);

/** The ids of those deliveries that have been queued before, or have finished without a row. */
export async function findHandled(sql: Sql, deliveries: Made[]): Promise<Set<string>> {
  if (deliveries.length === 0) return new Set();
  const [ids, seconds] = columnsOf(deliveries);
  const rows = await sql.query<{ id: string }>(HANDLED, [ids, [...new Set(seconds)]]);
  return new Set(rows.map(({ id }) => id));
}
