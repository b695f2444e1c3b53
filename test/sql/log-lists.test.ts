import { derive } from '@hookyard/contracts';
import { Documents } from '../../apps/audit/src/documents/documents.js';
import { migrations } from '../../apps/audit/src/migrations.js';
import { writeLog } from '../../apps/audit/src/projection/write-log.js';
import { Erasures } from '@hookyard/views';
import { PAYLOADS } from '../bench/load/payload.js';
import { busyRecords, listAll, operator } from '../support/busy-log.js';
import { useDatabase } from '../support/database.js';
import { eventAt, reader, rendering } from '../support/log-records.js';

const at = useDatabase('audit', migrations);
const view = { sync: async () => {}, erasures: new Erasures() };
const whole = {};

beforeAll(async () => {
  await writeLog(at.database, view, busyRecords(80));
  for (const list of ['log', 'documents', 'deliveries', 'events'])
    whole[list] = await listAll(at.database, list);
});

const statusClass = (status) => `${String(status)[0]}xx`;

/** Whether an item passes one filter of a query. */
function passes(item, name, value) {
  const time = item.at ?? item.receivedAt;
  if (name === 'from') return time >= value;
  if (name === 'to') return time < value;
  if (name === 'type') return (item.eventType ?? item.type) === value;
  if (name === 'channel') return item.channels.includes(value);
  if (name === 'sent' && /^[tf]/.test(value)) return String(item.sent > 0) === value;
  return String(item[name]) === value || (name === 'responseStatus' && statusClass(item[name]) === value);
}

async function expectFiltered(list, query, caller = operator) {
  const expected = whole[list].filter(
    (item) => caller.sees(item.account) && Object.entries(query).every((filter) => passes(item, ...filter)),
  );
  expect(expected.length).toBeGreaterThan(0);
  const limit = Math.ceil(expected.length / 4);
  expect(await listAll(at.database, list, { ...query, limit }, caller)).toEqual(expected);
}

test('the log has a receipt for each event and an entry for each attempt, newest first, wherever its pages end', async () => {
  const [{ events, attempts }] = await at.database.query(
    `select (select count(*) from audit.events) as events, count(*) as attempts from audit.deliveries where status = 'succeeded'`,
  );
  const count = (wanted) => whole.log.filter(({ kind }) => kind === wanted).length;
  expect([count('received'), count('delivered')]).toEqual([events, attempts]);
  const times = whole.log.map(({ at }) => at);
  expect(times).toEqual(times.toSorted().reverse());
  expect(await listAll(at.database, 'log', { limit: 5 })).toEqual(whole.log);
  const delivered = whole.log.filter(({ kind }) => kind === 'delivered');
  expect(await listAll(at.database, 'log', { kind: 'delivered', limit: 1 })).toEqual(delivered);
});

test.each([
  { mailbox: 'quiet' },
  { webhook: 'acme-0' },
  { kind: 'received' },
  { kind: 'received', mailbox: 'm' },
  { kind: 'failed' },
  { responseStatus: '200' },
  { responseStatus: '204' },
  { responseStatus: '2xx' },
  { responseStatus: '5xx' },
  { error: 'interrupted' },
  { document: 'shared-1' },
  { type: 'order.paid' },
  { type: 'order.paid', kind: 'received', mailbox: 'm' },
  { type: 'document.processed', kind: 'delivered' },
])('the log filters by %j', async (query) => {
  await expectFiltered('log', query);
  await expectFiltered('log', query, reader);
});

test('the log filters by time, event and delivery', async () => {
  const delivered = whole.log.filter(({ kind }) => kind === 'delivered');
  for (let n = 0; n < 12; n++)
    await expectFiltered('log', { from: delivered[n + 9].at, to: delivered[n].at });
  for (const { event, delivery } of delivered.slice(0, 5)) {
    await expectFiltered('log', { event });
    await expectFiltered('log', { delivery });
  }
});

test.each([
  ['deliveries', { type: 'order.paid' }],
  ['deliveries', { type: 'document.processed', status: 'succeeded' }],
  ['events', {}],
  ['events', { type: 'order.paid' }],
  ['events', { type: 'document.processed' }],
  ['events', { mailbox: 'quiet' }],
  ['events', { mailbox: 'm', type: 'template.needed' }],
  ['events', { channel: 'common' }],
  ['events', { channel: 'rare' }],
  ['events', { channel: 'eu', type: 'order.paid' }],
])('the list of %s filters by %j', async (list, query) => {
  await expectFiltered(list, query);
  await expectFiltered(list, query, reader);
});

test('the list of events has each one once, newest first, and counts its deliveries', async () => {
  expect(whole.events.map(({ id }) => id)).toEqual(Array.from({ length: 80 }, (_, n) => `e${79 - n}`));
  await expectFiltered('events', { from: whole.events[60].receivedAt, to: whole.events[10].receivedAt });
  for (const { id, deliveryCounts } of whole.events) {
    const statuses = whole.deliveries.filter(({ event }) => event === id).map(({ status }) => status);
    const counted = Object.entries(deliveryCounts).flatMap(([status, count]) => Array(count).fill(status));
    expect(counted.sort()).toEqual(statuses.sort());
  }
});

test('the list of documents has each one once, as its own page shows it', async () => {
  const names = await at.database.query(
    'select distinct account, mailbox, document from audit.events where document is not null',
  );
  expect(whole.documents).toHaveLength(names.length);
  for (const summary of whole.documents.filter(
    ({ id, account }) => id.startsWith('shared') && account === 'acme',
  ))
    expect(await new Documents(at.database).get(reader, summary.mailbox, summary.id)).toMatchObject(summary);
});

test.each([
  {},
  { mailbox: 'quiet' },
  ...['processed', 'exporting', 'export_failed', 'template_needed'].map((status) => ({ status })),
  ...['delivered', 'pending', 'failed', 'cancelled', 'not_sent'].map((outcome) => ({ outcome })),
  ...['true', 'false', '0', '1', '2'].map((sent) => ({ sent })),
  { status: 'processed', sent: 'false' },
  { status: 'exporting', mailbox: 'm' },
])('documents are filtered by %j', async (query) => {
  await expectFiltered('documents', query);
  await expectFiltered('documents', query, reader);
});

test('an event that is delivered at its first attempt is two rows, also if the outcome comes later', async () => {
  const { database } = at;
  const rows = () =>
    Promise.all(
      ['events', 'deliveries', 'bodies', 'entries', 'documents'].map(
        async (table) =>
          (
            await database.query(
              `select count(*) from audit.${table} ${table === 'bodies' ? '' : `where account = 'plain'`}`,
            )
          )[0].count,
      ),
    );
  for (const record of rendering(eventAt(-1, { account: 'plain' }), ['succeeded'])) {
    await writeLog(database, view, [record]);
    expect(await rows()).toEqual([1, 1, 0, 0, 0]);
  }
});

test('an event with 1 KB of data is stored compressed, and reads back whole', async () => {
  const data = PAYLOADS.small.data(7);
  await writeLog(at.database, view, rendering(eventAt(-2, { document: 'small' }), [], { data }));
  const [stored] = await at.database.query(
    `select pg_column_size(e.data) + pg_column_size(padding) as bytes, data from audit.events e where document = 'small'`,
  );
  expect(stored.data.toString()).toBe(data);
  expect(stored.bytes).toBeLessThan(550);
});

test('pages of the log are in the order of the attempts, where that differs from the order of their deliveries', async () => {
  const waitsMs = [-1500, 2900, -900, 3100, 0, 20_000, 1000];
  const events = Array.from({ length: 28 }, (_, n) =>
    eventAt(n >> 1, { key: derive('dense', n), id: `dense-${n}`, mailbox: 'dense', document: null }),
  );
  const times = events.map(({ acceptedAt }, n) =>
    new Date(Date.parse(acceptedAt) + waitsMs[n % waitsMs.length] + n).toISOString(),
  );
  const records = events.flatMap((event, n) => rendering(event, [{ status: 'succeeded', at: times[n] }]));
  await writeLog(at.database, view, records);
  const entries = await listAll(at.database, 'log', { mailbox: 'dense', kind: 'delivered', limit: 1 });
  expect(entries.map(({ at }) => at)).toEqual(times.toSorted().reverse());
});
