import { HealthBook } from './health-book.js';

const [SINCE, AT] = ['2026-03-01T08:00:00.000Z', '2026-03-01T09:00:00.000Z'];
const FIVE_DAYS_ON = Date.parse('2026-03-06T08:00:00.000Z');
const row = {
  webhook: 'wh',
  since: SINCE,
  cause: 'Down.',
  countsFrom: SINCE,
  recoversAt: null,
  downSince: SINCE,
};
const sample = (error, at = AT) => ({
  delivery: { id: 'd', round: 0, webhook: 'wh' },
  step: 1,
  at,
  error,
  detail: error && 'It points to MARK.',
  responseStatus: 302,
  blames: 'endpoint',
});

function restarted({ owned = true, stored = row, ...changes } = {}) {
  const webhook = { trigger: 'event', name: 'ERP', activeIn: ['default'], timeoutSeconds: 30, ...changes };
  const probed = [];
  const lanes = {
    owns: () => owned,
    downSince: () => null,
    hasRows: () => false,
    probe: (id) => probed.push(id),
  };
  const book = new HealthBook({ webhook: () => webhook, ...lanes });
  book.open('wh', stored);
  return Object.assign(book, { probed });
}
/** What time brings at this moment, and a minute later. */
const newsAt = (book, now) =>
  [now, now + 60_000].flatMap((time) => book.passTime(time).changes.map(({ status }) => status));

test('the count goes on after a restart, and ends once, when a last probe has failed, with a cause that quotes no reply', () => {
  const book = restarted();
  expect(book.passTime(FIVE_DAYS_ON - 1)).toMatchObject({ changes: [], nextAt: FIVE_DAYS_ON });
  expect([book.passTime(FIVE_DAYS_ON).changes, book.probed]).toEqual([[], ['wh']]);
  book.take([sample('http_status', new Date(FIVE_DAYS_ON).toISOString())]);
  expect(book.passTime(FIVE_DAYS_ON + 50).changes).toMatchObject([
    {
      status: 'disabled',
      failingSince: SINCE,
      detail: `It was disabled after failing with no success since ${SINCE}. The endpoint answered 302 Found.`,
    },
  ]);
  expect(newsAt(book, FIVE_DAYS_ON + 100)).toEqual([]);
});

test('it is disabled all the same if there is nothing to probe with', () => {
  expect(newsAt(restarted(), FIVE_DAYS_ON)).toEqual(['disabled']);
});

test('one old failure whose delivery is gone does not disable it', () => {
  const book = restarted({ stored: null });
  book.take([sample('http_status', SINCE)]);
  expect(newsAt(book, FIVE_DAYS_ON)).toEqual([]);
});

test.each([
  { owned: false },
  { held: true },
  { activeIn: [] },
  { resumedAt: AT },
  { disableAfterSeconds: 'never' },
  { trigger: 'task' },
])('it is not disabled with %j', (changes) => expect(newsAt(restarted(changes), FIVE_DAYS_ON)).toEqual([]));

test('a success ends the count', () => {
  const book = restarted();
  book.take([sample(null)]);
  expect([book.rowOf('wh'), newsAt(book, FIVE_DAYS_ON)]).toEqual([null, []]);
});

test('a failure that ends after a handover leaves the endpoint stored as down', () => {
  const book = restarted({ owned: false });
  book.take([sample('http_status')]);
  expect(book.rowOf('wh')).toMatchObject({ since: SINCE, downSince: SINCE });
});
