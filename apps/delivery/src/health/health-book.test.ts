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
const sample = (error) => ({
  delivery: { id: 'd', round: 0, webhook: 'wh' },
  step: 1,
  at: AT,
  error,
  detail: error && 'Down.',
  blames: 'endpoint',
});

function restarted({ owned = true, ...changes } = {}) {
  const webhook = { trigger: 'event', name: 'ERP', activeIn: ['default'], ...changes };
  const book = new HealthBook({ webhook: () => webhook, owns: () => owned, downSince: () => null });
  book.open('wh', row);
  return book;
}
const newsAt = (book, now) => book.passTime(now).changes.map(({ status }) => status);

test('the count goes on after a restart, and its end is announced once, with the cause', () => {
  const book = restarted();
  expect(book.passTime(FIVE_DAYS_ON - 1)).toMatchObject({ changes: [], nextAt: FIVE_DAYS_ON });
  expect(book.passTime(FIVE_DAYS_ON).changes).toMatchObject([
    {
      status: 'disabled',
      failingSince: SINCE,
      detail: `It was disabled after failing with no success since ${SINCE}. Down.`,
    },
  ]);
  expect(newsAt(book, FIVE_DAYS_ON + 1)).toEqual([]);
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
  expect(book.rowOf('wh')).toEqual(row);
});
