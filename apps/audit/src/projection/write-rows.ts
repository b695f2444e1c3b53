import { inChunks, inSlices, prepared, Rowset, type Sql } from '@hookyard/store';
import { COUNTED_KINDS } from '../stats/attempts.js';
import { markStale } from '../stats/stale-sums.js';
import { FIRST_ATTEMPTS, STORED_ENTRIES } from '../story/entry-sources.js';
import { progressEntry } from './delivery-rows.js';
import { onePerKey } from './merge-rows.js';
import { placeEntries } from './place-entries.js';
import type { BodyRow, EntryRow, EventRow, NewDeliveryRow, RejectionRow, Rows } from './rows.js';

const events = new Rowset<Omit<EventRow, 'channels' | 'sampleEvent'>>({
  key: 'uuid',
  account: 'text',
  mailbox: 'text',
  type: 'text',
  id: 'text',
  document: 'text',
  standing: 'int',
  occurredAt: 'timestamptz',
  acceptedAt: 'timestamptz',
  position: 'bigint',
  task: 'text',
  firstRow: 'bigint',
  via: 'text',
  source: 'text',
  channelLines: 'text',
  sampleDocument: 'text',
  sampleId: 'text',
  sampleKey: 'uuid',
  data: 'bytea',
});

const bodies = new Rowset<BodyRow>({ eventKey: 'uuid', digest: 'text', bytes: 'bytea' });

const deliveries = new Rowset<Omit<NewDeliveryRow, 'firstAttempt'>>({
  id: 'text',
  round: 'int',
  account: 'text',
  mailbox: 'text',
  document: 'text',
  event: 'text',
  eventKey: 'uuid',
  eventType: 'text',
  position: 'bigint',
  webhook: 'text',
  label: 'text',
  trigger: 'text',
  row: 'int',
  request: 'text',
  bodyDigest: 'text',
  format: 'text',
  batch: 'text',
  createdAt: 'timestamptz',
  rank: 'bigint',
  status: 'text',
  error: 'text',
  detail: 'text',
  responseStatus: 'int',
  nextAttemptAt: 'timestamptz',
  changedAt: 'timestamptz',
  deliveredAt: 'timestamptz',
  deliveredStatus: 'int',
  durationMs: 'int',
  reply: 'text',
});

const entries = new Rowset<EntryRow>({
  eventKey: 'uuid',
  key: 'text',
  weight: 'int',
  at: 'timestamptz',
  kind: 'text',
  account: 'text',
  mailbox: 'text',
  document: 'text',
  event: 'text',
  eventType: 'text',
  webhook: 'text',
  delivery: 'text',
  responseStatus: 'int',
  error: 'text',
  durationMs: 'int',
  facts: 'text',
});

const rejections = new Rowset<Omit<RejectionRow, 'eventMarks'>>({
  id: 'text',
  account: 'text',
  about: 'text',
  aboutEvent: 'text',
  code: 'text',
  at: 'timestamptz',
  position: 'bigint',
  facts: 'text',
  value: 'bytea',
  accepted: 'boolean',
  triedAt: 'timestamptz',
});

const places = new Rowset<Pick<EntryRow, 'eventKey' | 'key' | 'delivery'>>({
  eventKey: 'uuid',
  key: 'text',
  delivery: 'text',
});

// Postgres compresses a row only if it is over 2 kB, and an event's data is often a little smaller. The padding takes such
// a row past that size, and is itself compressed to a few bytes.
const WRITE_EVENTS = prepared(`
  insert into audit.events (${events.names}, padding)
  select ${events.names}, case when octet_length(data) between 700 and 1900 then repeat(' ', 2000) end
  from ${events.table} order by n on conflict do nothing`);

const FIRST_ATTEMPT = ['delivered_at', 'delivered_status', 'duration_ms', 'reply'];
/** A row takes a first attempt only if it has heard of no other attempt or change, and then keeps it. */
const merged = (column: string): string =>
  FIRST_ATTEMPT.includes(column)
    ? `case when stored.rank = 0 then excluded.${column} else stored.${column} end`
    : `excluded.${column}`;

/** Gives the number of first attempts that the rows took. It locks every row, also one that it does not change. */
const WRITE_DELIVERIES = prepared(`
  with written as (
    insert into audit.deliveries as stored (${deliveries.names}) select ${deliveries.names} from ${deliveries.table} order by n
    on conflict (id) do update set (${deliveries.names}) = row (${deliveries.names.replace(/\w+/g, merged)})
    where (excluded.rank, excluded.changed_at, excluded.status) > (stored.rank, stored.changed_at, stored.status)
    returning round = 0 and delivered_at = changed_at as took_attempt
  ) select count(*) filter (where took_attempt) as count from written`);

const STORED_AT_PLACES = prepared(`
  select stored.* from ${places.table} cross join lateral (
    ${FIRST_ATTEMPTS} and id = r.delivery
    union all ${STORED_ENTRIES} and event_key = r.event_key and key >= r.key and key < r.key || '~' offset 0
  ) stored where starts_with(stored.key, r.key)`);

/** Returns the entries of first attempts that the stored rows may not have taken. */
async function writeDeliveries(sql: Sql, rows: NewDeliveryRow[]): Promise<EntryRow[]> {
  const [taken] = await sql.query<{ count: number }>(WRITE_DELIVERIES, deliveries.parameters(rows));
  const attempts = rows.map(({ firstAttempt }) => firstAttempt).filter((attempt) => attempt !== null);
  return taken?.count === attempts.length ? [] : attempts.map(progressEntry);
}

/** Returns the attempts that it added or replaced. The deliveries' rows are locked, so nobody else writes their entries. */
async function writeEntries(sql: Sql, rows: EntryRow[]): Promise<EntryRow[]> {
  const progress = rows.filter(({ delivery }) => delivery !== null);
  const wanted = onePerKey(progress, ({ key }) => key);
  const stored =
    wanted.length > 0 ? await sql.query<EntryRow>(STORED_AT_PLACES, places.parameters(wanted)) : [];
  const { written, replaced } = placeEntries(progress, stored);
  const others = rows.filter(({ delivery }) => delivery === null);
  const unique = onePerKey(
    [...others, ...written],
    ({ eventKey, key }) => eventKey + key,
    (row, rival) => row.weight > rival.weight,
  );
  const when = 'excluded.delivery is not null or excluded.weight > stored.weight';
  for (const some of inSlices(unique))
    await entries.upsert(sql, 'audit.entries', some, { key: 'event_key, key', when });
  return [...written, ...replaced].filter(({ kind }) => COUNTED_KINDS.includes(kind));
}

/**
 * Writes what `mergeRows` gives. Every write keeps the first row or the highest-ranked one, so neither repeats nor order
 * change the result. All writers go through the tables in this order, and through each by its primary key, so they cannot
 * deadlock.
 */
export async function writeRows(sql: Sql, rows: Rows): Promise<void> {
  for (const some of inSlices(rows.events)) await sql.query(WRITE_EVENTS, events.parameters(some));
  const leftOver: EntryRow[] = [];
  for (const some of inSlices(rows.deliveries)) leftOver.push(...(await writeDeliveries(sql, some)));
  for (const some of inChunks(rows.bodies, ({ bytes }) => bytes.length))
    await bodies.insert(sql, 'audit.bodies', some);
  const attempts = await writeEntries(sql, [...rows.entries, ...leftOver]);
  await rejections.upsert(sql, 'audit.rejections', rows.rejections, {
    key: 'id',
    when: '(excluded.accepted, excluded.tried_at) > (stored.accepted, stored.tried_at)',
  });
  const delivered = rows.deliveries.filter(({ firstAttempt }) => firstAttempt);
  await markStale(sql, [
    ...attempts,
    ...delivered.map(({ account, changedAt }) => ({ account, at: changedAt })),
  ]);
}
