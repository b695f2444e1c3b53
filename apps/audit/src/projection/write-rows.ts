import { Rowset, type Sql } from '@hookyard/store';
import type { BodyRow, DeliveryRow, EntryRow, EventRow, RejectionRow, Rows } from './rows.js';

const events = new Rowset<EventRow>({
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
  sampleDocument: 'text',
  data: 'bytea',
});

const bodies = new Rowset<BodyRow>({ eventKey: 'uuid', digest: 'text', bytes: 'bytea' });

const deliveries = new Rowset<DeliveryRow>({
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
  createdAt: 'timestamptz',
  rank: 'bigint',
  status: 'text',
  error: 'text',
  detail: 'text',
  responseStatus: 'int',
  nextAttemptAt: 'timestamptz',
  changedAt: 'timestamptz',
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
  webhook: 'text',
  delivery: 'text',
  responseStatus: 'int',
  error: 'text',
  durationMs: 'int',
  facts: 'text',
});

const rejections = new Rowset<RejectionRow>({
  id: 'text',
  account: 'text',
  about: 'text',
  code: 'text',
  at: 'timestamptz',
  position: 'bigint',
  facts: 'text',
  value: 'bytea',
  accepted: 'boolean',
  triedAt: 'timestamptz',
});

/** Every write keeps the first row or the highest-ranked one, so neither repeats nor order change the result. */
export async function writeRows(sql: Sql, rows: Rows): Promise<void> {
  await events.insert(sql, 'audit.events', rows.events);
  await bodies.insert(sql, 'audit.bodies', rows.bodies);
  // A row of rank 0 can never replace a stored row. It is inserted, because an upsert would lock the stored row anyway.
  await deliveries.insert(
    sql,
    'audit.deliveries',
    rows.deliveries.filter(({ rank }) => rank === 0),
  );
  await deliveries.upsert(
    sql,
    'audit.deliveries',
    rows.deliveries.filter(({ rank }) => rank > 0),
    {
      key: 'id',
      when: 'excluded.rank > stored.rank',
    },
  );
  await entries.upsert(sql, 'audit.entries', rows.entries, {
    key: 'event_key, key',
    when: 'excluded.weight > stored.weight',
  });
  await rejections.upsert(sql, 'audit.rejections', rows.rejections, {
    key: 'id',
    when: '(excluded.accepted, excluded.tried_at) > (stored.accepted, stored.tried_at)',
  });
}
