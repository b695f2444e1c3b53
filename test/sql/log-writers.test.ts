import { derive } from '@hookyard/contracts';
import { exhaust } from '@hookyard/store';
import { eventually } from '@hookyard/testing';
import { Erasures } from '@hookyard/views';
import fc from 'fast-check';
import { LogEraser } from '../../apps/audit/src/erasure/log-eraser.js';
import { removeEvents } from '../../apps/audit/src/events/remove-events.js';
import { writeLog } from '../../apps/audit/src/projection/write-log.js';
import { expireLog } from '../../apps/audit/src/retention/log-expiry.js';
import { answersOf, busyRecords, listAll, sumUp } from '../support/busy-log.js';
import { eventAt, rendering, second, useLog } from '../support/log-records.js';

const log = useLog();

/** Erases a document, or else the account, as the service does once the mark has reached its view. */
function erase(account, document) {
  const { erasures } = log.view;
  const eraser = new LogEraser(log.database, log.view, null);
  let erasure;
  erasures.follow((latest) => (erasure = latest));
  erasures.add(account, document ? { mailbox: 'm', document } : null, '2026-12-01T00:00:00.000Z');
  return exhaust(eraser.purge(erasure));
}

/** The database, except that each transaction waits before its commit until `release` is called. */
function withHeldCommits() {
  const held = { count: 0 };
  const released = new Promise((resolve) => (held.release = resolve));
  held.database = {
    query: (...call) => log.database.query(...call),
    transaction: (work) =>
      log.database.transaction(async (sql) => {
        const result = await work(sql);
        held.count++;
        await released;
        return result;
      }),
  };
  held.reached = (count) => eventually(() => expect(held.count).toBe(count));
  return held;
}

const waitingSessions = () =>
  log.database.query(
    `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
  );

test("two writers of one webhook's deliveries are in their transactions at once", async () => {
  const held = withHeldCommits();
  const writes = [1, 2].map((n) =>
    writeLog(held.database, log.view, rendering(eventAt(n, { document: `d${n}` }), ['succeeded', 'failed'])),
  );
  await held.reached(2);
  held.release();
  await Promise.all(writes);
  expect(await listAll(log.database, 'stats', { interval: 'day' })).toMatchObject([{ attempts: 4 }]);
});

test('a document gets the status that neither of two writers could see alone', async () => {
  const [rendered, ...outcomes] = rendering(eventAt(1), [
    'succeeded',
    { status: 'succeeded', webhook: 'CRM' },
  ]);
  await log.write(rendered);
  const held = withHeldCommits();
  const writes = outcomes.map((outcome) => writeLog(held.database, log.view, [outcome]));
  await eventually(async () => expect(await waitingSessions()).toHaveLength(1));
  held.release();
  await Promise.all(writes);
  expect(await listAll(log.database, 'documents', { sent: '2' })).toMatchObject([{ outcome: 'delivered' }]);
});

test('an erasure waits for a write that is under way, and removes it', async () => {
  const held = withHeldCommits();
  const write = writeLog(held.database, log.view, rendering(eventAt(1), ['failed']));
  await held.reached(1);
  const erasing = erase('acme', 'doc');
  await eventually(async () => expect(await waitingSessions()).toHaveLength(1));
  held.release();
  await Promise.all([write, erasing]);
  expect(Object.values(await answersOf(log.database)).flat()).toEqual([]);
  expect(await log.database.query('select * from audit.documents')).toEqual([]);
});

test('expiry leaves an old event alone if one of its deliveries changes while it is being removed', async () => {
  const event = eventAt(1);
  await log.write(rendering(event, ['failed']));
  const [, retried] = rendering(event, [{ status: 'retrying', step: 2, at: second(50) }]);
  const held = withHeldCommits();
  const write = writeLog(held.database, log.view, [retried]);
  await held.reached(1);
  const expiring = exhaust(expireLog(log.database, second(10)));
  await eventually(async () => expect(await waitingSessions()).toHaveLength(1));
  held.release();
  await Promise.all([write, expiring]);
  expect(await listAll(log.database, 'documents')).toMatchObject([{ status: 'exporting' }]);
});

test('four writers of the same records, in different orders and beside erasures and summing, leave what one does', async () => {
  const records = busyRecords(100);
  const eraseSome = async () => {
    for (const document of ['shared-0', 'doc-3', 'doc-50']) await erase('acme', document);
    await erase('other');
  };
  await log.write(records);
  await eraseSome();
  const stored = () => log.database.query('select * from audit.documents order by id, mailbox');
  const expected = [await answersOf(log.database), await stored()];

  for (const seed of [1, 2, 3]) {
    await log.clear();
    log.view.erasures = new Erasures();
    const shuffled = fc.shuffledSubarray(records, { minLength: records.length });
    let erasing;
    const writers = fc.sample(shuffled, { seed, numRuns: 4 }).map(async (order, writer) => {
      for (let start = 0; start < order.length; start += 50) {
        if (start === 50 * seed) erasing ??= eraseSome();
        await log.write(order.slice(start, start + 50));
        if (writer === 0) await sumUp(log.database, Date.now(), 1);
      }
    });
    await Promise.all(writers);
    await erasing;
    expect(await log.database.query(`select from audit.sums where account = 'other'`)).toEqual([]);
    expect([await answersOf(log.database), await stored()]).toEqual(expected);
  }
}, 60_000);

test('removals and writes of the same events do not deadlock', async () => {
  const records = busyRecords(150);
  const keys = Array.from({ length: 150 }, (_, n) => derive(n));
  const times = async (work) => {
    for (let round = 0; round < 4; round++) await work();
  };
  await Promise.all([
    times(() => log.write(records)),
    times(() => log.write(records.toReversed())),
    times(() => removeEvents(log.database, keys)),
    times(() => removeEvents(log.database, keys.toReversed())),
  ]);
  await removeEvents(log.database, keys);
  expect(Object.values(await answersOf(log.database)).flat()).toEqual([]);
}, 60_000);
