import { deliveryAttempted, derive } from '@hookyard/contracts';
import { exhaust } from '@hookyard/store';
import { listStats } from '../../apps/audit/src/stats/list-stats.js';
import { removeEvents } from '../../apps/audit/src/events/remove-events.js';
import { expireLog } from '../../apps/audit/src/retention/log-expiry.js';
import { markAllStale } from '../../apps/audit/src/stats/stale-sums.js';
import { busyRecords, listAll, operator, sumUp } from '../support/busy-log.js';
import { eventAt, reader, rendering, second, useLog } from '../support/log-records.js';
import { workOf } from '../support/plans.js';

const log = useLog();
const TRANSFORM_FAILED = { status: 'failed', error: 'transform_failed' };

test.each([
  ['only failures before the request', [TRANSFORM_FAILED, TRANSFORM_FAILED], [2, 0, 2, 2, 0, null]],
  ['one beside a success', ['succeeded', TRANSFORM_FAILED], [2, 1, 1, 1, 0.5, 7]],
  ['failed requests', ['succeeded', 'retrying', 'retrying', 'failed'], [4, 1, 1, 0, 0.25, 7]],
  [
    'an attempt that a crash interrupted',
    ['succeeded', { status: 'retrying', error: 'interrupted' }],
    [1, 1, 0, 0, 1, 7],
  ],
  ['a hold and a cancel', ['succeeded', 'held', 'cancelled'], [1, 1, 0, 0, 1, 7]],
])('%s', async (_, deliveries, [attempts, succeeded, failed, failedBeforeRequest, successRate, p50Ms]) => {
  await log.write(rendering(eventAt(1), deliveries));
  for (const by of ['webhook', 'none']) {
    const { items } = await listStats(log.database, reader, {
      by,
      interval: 'day',
      from: second(0),
      limit: 10,
    });
    expect(items).toMatchObject([{ attempts, succeeded, failed, failedBeforeRequest, successRate, p50Ms }]);
  }
});

const START_OF = { minute: [16, ':00.000Z'], hour: [13, ':00:00.000Z'], day: [10, 'T00:00:00.000Z'] };

/** Counts a query's stats from the log's entries, whose messages say how long a success took. */
function countedFrom(entries, durations, { interval, by, from, to = '9', webhook, mailbox, type }, caller) {
  const [length, rest] = START_OF[interval];
  const groups = new Map();
  for (const entry of entries) {
    if (!caller.sees(entry.account) || entry.at < from || entry.at >= to) continue;
    if ((webhook ?? entry.webhook) !== entry.webhook || (mailbox ?? entry.mailbox) !== entry.mailbox)
      continue;
    if ((type ?? entry.eventType) !== entry.eventType) continue;
    const key = `${entry.at.slice(0, length)}${rest} ${by === 'webhook' ? entry.webhook : null}`;
    groups.set(key, [...(groups.get(key) ?? []), entry]);
  }
  return [...groups.keys()]
    .sort()
    .reverse()
    .map((key) => {
      const group = groups.get(key);
      const times = group.flatMap(({ delivery }) => durations.get(delivery) ?? []).sort((a, b) => a - b);
      const count = (wanted) => group.filter(({ kind }) => kind === wanted).length;
      const percentiles = [0.5, 0.95, 0.99].map(
        (share) => times[Math.ceil(share * times.length) - 1] ?? null,
      );
      return [key, times.length, count('delivered'), count('failed'), ...percentiles];
    });
}

test('sums give what counting the attempts gives, however far the summing has got and whatever is added or removed', async () => {
  const { database } = log;
  const records = busyRecords(120);
  const attempts = records.filter(({ topic }) => topic === deliveryAttempted.topic);
  const heads = attempts.map(({ value }) => deliveryAttempted.decode(value).head);
  const durations = new Map(heads.map(({ delivery, durationMs }) => [delivery.id, durationMs]));
  const [from, middle] = [second(-60), heads[heads.length >> 1].at];
  const questions = [
    [{ interval: 'day', by: 'webhook', from }, operator],
    [{ interval: 'day', by: 'none', from: heads[9].at, to: heads.at(-9).at }, operator],
    [{ interval: 'hour', by: 'none', from, mailbox: 'm', limit: 9 }, reader],
    [{ interval: 'hour', by: 'none', from, webhook: 'acme-0' }, reader],
    [{ interval: 'minute', by: 'webhook', from: middle, webhook: 'acme-0' }, reader],
    [{ interval: 'day', by: 'none', from, type: 'order.paid' }, reader],
    [{ interval: 'hour', by: 'webhook', from: heads[9].at, type: 'document.processed' }, operator],
    [{ interval: 'minute', by: 'none', from, type: 'template.needed', mailbox: 'm' }, operator],
  ];
  async function expectRightStats() {
    const entries = (await listAll(database, 'log')).filter(({ kind }) => /^delivered$|failed$/.test(kind));
    for (const [query, caller] of questions) {
      const rows = (await listAll(database, 'stats', query, caller)).map((row) => [
        `${row.at} ${row.webhook}`,
        ...['attempts', 'succeeded', 'failed', 'p50Ms', 'p95Ms', 'p99Ms'].map((field) => row[field]),
      ]);
      expect(rows).toEqual(countedFrom(entries, durations, query, caller));
    }
  }
  const late = records.filter((_, n) => n % 5 === 0);
  for (const change of [
    () => log.write(records.filter((record) => !late.includes(record))),
    () => sumUp(database, Date.parse(middle)),
    () => sumUp(database),
    () => log.write(records),
    () => sumUp(database, Date.now(), 2),
    () => sumUp(database),
    () =>
      removeEvents(
        database,
        [40, 41, 42, 70, 71, 100].map((n) => derive(n)),
      ),
    () => sumUp(database),
    () => exhaust(expireLog(database, middle)),
    async () => {
      await database.query(`update audit.sums set attempts = 99; delete from audit.sums where span = 'hour'`);
      await exhaust(markAllStale(database));
      await sumUp(database);
    },
  ]) {
    await change();
    await expectRightStats();
  }
  expect(await database.query('select * from audit.stale_sums')).toEqual([]);
}, 60_000);

test('the work of stats by the hour or day does not grow with the attempts', async () => {
  const rowsHandled = async (perHour) => {
    await log.clear();
    const events = Array.from({ length: 3 * perHour }, (_, n) =>
      eventAt(3600 * (n % 3), { key: derive(n), id: `e${n}`, document: null, mailbox: `m${n % 2}` }),
    );
    await log.write(
      events.map((event, ms) =>
        rendering(event, [{ status: 'succeeded', ms, webhook: `w${(ms % 4) >> 1}` }]),
      ),
    );
    await sumUp(log.database);
    const { rows } = await workOf(log.database, async () => {
      for (const interval of ['hour', 'day'])
        for (const by of ['webhook', 'none']) {
          const items = await listAll(
            log.database,
            'stats',
            { interval, by, from: '2026-02-20T00:00:00.000Z' },
            reader,
          );
          expect(items.reduce((sum, { attempts }) => sum + attempts, 0)).toBe(events.length);
        }
    });
    return rows;
  };
  expect(await rowsHandled(200)).toBeLessThan(1.2 * (await rowsHandled(4)));
});
