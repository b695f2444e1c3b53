import { derive, renderRequested } from '@hookyard/contracts';
import { countOf, nextPage } from '../../apps/audit/src/replays/selection.js';
import { startOfTrouble } from '../../apps/audit/src/replays/start-of-trouble.js';
import { eventAt, rendering, reusedId, second, useLog } from '../support/log-records.js';

const log = useLog();
const webhook = { id: 'ERP', account: 'acme', activeIn: ['m'], trigger: 'document.processed', filter: null };
const scopeOf = (kind, to = 100) => ({
  from: second(0),
  to: second(to),
  request: { id: 'rpl_1', kind, at: second(100), by: 'a test' },
  webhook,
});

/** The ids of the deliveries that a replay of `failed` sends, a page of one at a time. Its count must agree. */
async function replayed(to = undefined) {
  const scope = scopeOf('failed', to);
  const ids = [];
  for (let cursor; cursor !== null;) {
    const page = await nextPage(log.database, scope, 1, cursor);
    for await (const { value } of page.records)
      ids.push(...renderRequested.decode(value).head.deliveries.map(({ delivery }) => delivery.id));
    cursor = page.cursor;
  }
  expect(await countOf(log.database, scope)).toBe(ids.length);
  return ids;
}

const [e1, e2] = [eventAt(1), eventAt(2)];
const again = (event, deliveries, more = {}) => rendering(event, deliveries, { reprocessedAt: 10, ...more });
const rows = (...statuses) => statuses.map((status, row) => ({ status, row }));

test.each([
  ['nothing else', [], ['e1.0']],
  ['a reprocess that succeeded', again(e1, ['succeeded']), []],
  ['a replay of all that succeeded', again(e1, ['succeeded'], { kind: 'all' }), []],
  ['a reprocess that waits', again(e1, ['pending']), []],
  ['a reprocess that is retried', again(e1, ['retrying']), []],
  ['a reprocess that is held', again(e1, ['held']), []],
  ['a reprocess that failed too', again(e1, ['failed']), ['e1r10.0']],
  ['a reprocess that was cancelled', again(e1, ['cancelled']), ['e1.0']],
  ['a reprocess to another webhook', again(e1, [{ status: 'succeeded', webhook: 'CRM' }]), ['e1.0']],
  ['a reprocess as rows, of which one failed', again(e1, rows('succeeded', 'failed')), ['e1r10.1']],
  ['a newer version that failed', rendering(e2, ['failed']), ['e1.0', 'e2.0']],
  ['a newer version that succeeded', rendering(e2, ['succeeded']), ['e1.0']],
  ['a newer version that a reprocess mended', [rendering(e2, ['failed']), again(e2, ['succeeded'])], []],
])('a failure, and then %s', async (_, records, ids) => {
  await log.write(rendering(e1, ['failed']), records);
  expect(await replayed()).toEqual(ids);
});

test('each row of a table is judged by itself', async () => {
  await log.write(
    rendering(e1, rows('failed', 'failed', 'failed', 'succeeded')),
    again(e1, rows('succeeded', 'failed')),
  );
  expect(await replayed()).toEqual(['e1.2', 'e1r10.1']);
});

test('a reprocess that failed is sent although the first delivery had succeeded', async () => {
  await log.write(rendering(e1, ['succeeded']), again(e1, ['failed']));
  expect(await replayed()).toEqual(['e1r10.0']);
});

test('a later failure outside the range does not stand in for one inside it', async () => {
  await log.write(rendering(e1, ['failed']), again(e1, ['failed']));
  expect(await replayed(5)).toEqual(['e1.0']);
});

test("a reprocess mends neither another document nor the document's events of other types", async () => {
  const [added, addedLater] = [3, 4].map((n) => eventAt(n, { type: 'item.added', document: 'order' }));
  await log.write(
    [e1, eventAt(2, { document: 'other' }), added, addedLater].map((event) => rendering(event, ['failed'])),
    [e1, addedLater].map((event) => again(event, ['succeeded'])),
  );
  expect(await replayed()).toEqual(['e2.0', 'e3.0']);
});

test.each(['missed', 'all'])('a replay of %s does not send what came under a used id', async (kind) => {
  await log.write(rendering(e1, []), reusedId(e1, 5, 'other'));
  expect(await countOf(log.database, scopeOf(kind))).toBe(1);
});

/** How many rows a node of an executed plan and its children have looked at. */
function rowsHandled({ Plans = [], ...node }) {
  const counts = ['Actual Rows', 'Rows Removed by Filter', 'Rows Removed by Join Filter'].map(
    (name) => node[name] ?? 0,
  );
  return Plans.reduce(
    (sum, child) => sum + rowsHandled(child),
    counts.reduce((a, b) => a + b) * node['Actual Loops'],
  );
}

test('the work of a count grows in step with the failures, also if the tables were analysed when empty', async () => {
  await log.database.query('truncate audit.events, audit.deliveries; analyze');
  const events = Array.from({ length: 1000 }, (_, n) =>
    eventAt(2, { key: derive('many', n), id: `many-${n}`, document: `d${n}` }),
  );
  await log.write(
    rendering(e1, rows(...Array(1000).fill('failed'))),
    events.map((event) => rendering(event, ['failed'])),
  );
  let handled;
  const measuring = {
    async query(text, parameters) {
      const [row] = await log.database.query(`explain (analyze, format json) ${text}`, parameters);
      handled = rowsHandled(Object.values(row)[0][0].Plan);
      return log.database.query(text, parameters);
    },
  };
  expect(await countOf(measuring, scopeOf('failed'))).toBe(2000);
  expect(handled).toBeLessThan(30 * 2000);
});

test.each([
  ['at the first failure since the last success', ['failed', 'succeeded', 'failed', 'failed'], 2000],
  ['at the first failure of a webhook that never succeeded', ['held', 'failed', 'failed'], 1000],
  ['a minute before the disabling if nothing had failed since', ['failed', 'succeeded', 'retrying'], 4940],
  [
    'as it would have before later successes',
    ['succeeded', 'failed', 'held', 'held', 'held', 'held', 'succeeded'],
    1000,
  ],
])('a replay of undelivered starts %s', async (_, statuses, start) => {
  await log.write(statuses.map((status, n) => rendering(eventAt(1000 * n), [status])));
  const disabled = { ...webhook, createdAt: second(0), disabledAt: second(5000) };
  expect(await startOfTrouble(log.database, 'undelivered', disabled)).toBe(second(start));
});

test('a replay brings a health webhook each change once, and none of its own', async () => {
  const change = (n, mailbox, about) =>
    rendering(eventAt(n, { type: 'webhook.health', document: null, mailbox }), [], {
      data: `{"webhook":"${about}"}`,
    });
  await log.write(change(1, 'm', 'CRM'), change(2, 'other', 'CRM'), change(3, 'm', 'ERP'));
  const listener = { ...webhook, trigger: 'webhook.health', mailbox: 'm', activeIn: ['other', 'm'] };
  expect(await countOf(log.database, { ...scopeOf('missed'), webhook: listener })).toBe(1);
});
