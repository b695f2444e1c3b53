import { deliveryAttempted, deliveryOf, deliveryRequested, derive, eventRendered } from '@hookyard/contracts';
import { Caller } from '@hookyard/platform';
import { Erasures } from '@hookyard/views';
import { Deliveries } from '../../apps/audit/src/deliveries/deliveries.js';
import { Documents } from '../../apps/audit/src/documents/documents.js';
import { expireLog } from '../../apps/audit/src/retention/log-expiry.js';
import { batchesOf } from '../../apps/audit/src/events/remove-events.js';
import { migrations } from '../../apps/audit/src/migrations.js';
import { writeLog } from '../../apps/audit/src/projection/write-log.js';
import { useDatabase } from '../support/database.js';
import { workOf } from '../support/plans.js';

const at = useDatabase('audit', migrations);
const caller = new Caller('a test', 'read', 'acme', null, new Set());
const view = { sync: async () => {}, erasures: new Erasures() };
const [OLD, LIMIT, NEW] = [1, 10, 20].map((day) => new Date(Date.UTC(2026, 2, day)).toISOString());
const TABLES = ['events', 'bodies', 'deliveries', 'entries', 'documents'];

/** The records of an event whose deliveries came to one status at one time. */
function story(
  id,
  { acceptedAt = OLD, status = 'succeeded', changedAt = acceptedAt, document = id, rows = 1 } = {},
) {
  const event = { key: derive(id), account: 'acme', mailbox: 'm', type: 'document.processed', id, document };
  Object.assign(event, {
    occurredAt: acceptedAt,
    acceptedAt,
    position: 0,
    task: null,
    firstRow: null,
    via: null,
  });
  const deliveries = Array.from({ length: rows }, (_, row) => ({
    id: `dlv_${id}.${row}`,
    webhook: 'wh',
    label: 'ERP',
    trigger: 'table.processed.flattened',
    row,
    bodyDigest: 'own',
  }));
  const nothing = {
    nextAttemptAt: null,
    error: null,
    detail: null,
    url: null,
    responseBody: null,
    disables: null,
  };
  const attempt = {
    ...nothing,
    step: 1,
    number: 1,
    at: changedAt,
    status,
    durationMs: 1,
    responseStatus: 200,
    exhausted: false,
  };
  return [
    eventRendered.encode(
      { outcome: 'rendered', event, request: null, deliveries, skips: [] },
      Buffer.from('{"n":7.0}'),
    ),
    ...deliveries
      .map((planned) => deliveryOf(event, null, planned))
      .flatMap((delivery) => [
        deliveryRequested.encode({ delivery, values: [], failure: null, taskKey: null }, Buffer.from('{}')),
        ...(status === 'pending' ? [] : [deliveryAttempted.encode({ delivery, ...attempt })]),
      ]),
  ];
}

const write = (...stories) => writeLog(at.database, view, stories.flat());
const counts = () =>
  Promise.all(
    TABLES.map(async (table) => (await at.database.query(`select count(*) from audit.${table}`))[0].count),
  );

async function expire() {
  let steps = 0;
  for (const expiring = expireLog(at.database, LIMIT); !(await expiring.next()).done;) steps++;
  return steps;
}

beforeEach(() => at.database.query(`truncate ${TABLES.map((table) => `audit.${table}`).join()}`));

test('an old event leaves whole, unless a delivery of it is unfinished or ended lately: then its whole story stays', async () => {
  const staying = {
    pending: { status: 'pending' },
    retrying: { status: 'retrying' },
    held: { status: 'held' },
    resent: { changedAt: NEW },
    'at-the-limit': { acceptedAt: LIMIT },
    updated: { acceptedAt: NEW },
  };
  await write(...Object.entries(staying).map(([id, fields]) => story(id, fields)));
  const read = () =>
    Promise.all(
      Object.keys(staying).flatMap((id) => [
        new Documents(at.database).get(caller, 'm', id),
        new Deliveries(at.database).get(caller, `dlv_${id}.0`),
      ]),
    );
  const before = [await read(), await counts()];
  await write(
    ...['succeeded', 'failed', 'cancelled'].map((status) => story(status, { status })),
    story('earlier', { document: 'updated' }),
    // Its event never came.
    story('orphan').slice(1),
  );
  await expire();
  expect([await read(), await counts()]).toEqual(before);

  await write(story('pending'));
  await expire();
  await expect(new Documents(at.database).get(caller, 'm', 'pending')).rejects.toMatchObject({ status: 404 });
});

test('its work follows what has expired, and not the size of the log', async () => {
  await write(...Array.from({ length: 20 }, (_, n) => story(`old-${n}`)));
  for (let batch = 0; batch < 15; batch++)
    await write(...Array.from({ length: 2000 }, (_, n) => story(`new-${batch}-${n}`, { acceptedAt: NEW })));
  await at.database.query('analyze');
  const { pages } = await workOf(at.database, expire);
  expect((await counts())[0]).toBe(30_000);
  const [{ total }] = await at.database.query(
    `select sum(relpages) as total from pg_class where relnamespace = 'audit'::regnamespace`,
  );
  expect(total).toBeGreaterThan(3000);
  expect(pages).toBeLessThan(1500);
}, 120_000);

test('it takes a few hundred events at a time, fewer if they are large, and gets past those that stay', async () => {
  const ids = (name, count) => Array.from({ length: count }, (_, n) => `${name}-${n}`);
  await write(
    ...ids('held', 600).map((id) => story(id, { status: 'held' })),
    ...ids('old', 900).map((id) => story(id)),
  );
  await expireLog(at.database, LIMIT).next();
  expect((await counts())[0]).toBeGreaterThanOrEqual(1000);
  await expire();
  expect(await counts()).toEqual([600, 600, 600, 600, 600]);

  await write(...ids('large', 3).map((id) => story(id, { rows: 4000 })));
  const batches = await batchesOf(
    at.database,
    ids('large', 3).map((id) => derive(id)),
  );
  expect(batches.map((keys) => keys.length)).toEqual([2, 1]);
});

test('a document does not fall back to the data of an earlier event that has to stay', async () => {
  const later = new Date(Date.parse(OLD) + 1000).toISOString();
  await write(
    story('first', { document: 'doc', status: 'held' }),
    story('second', { document: 'doc', acceptedAt: later }),
  );
  await expire();
  expect(await new Documents(at.database).get(caller, 'm', 'doc')).toMatchObject({ event: 'second' });
});
