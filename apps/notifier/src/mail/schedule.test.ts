import { mailDueAt } from './schedule.js';

const QUIET_MS = 5000;
const times = { oldestAt: 0, newestAt: 0, lastMailAt: null, retryAt: null };

test.each([
  ['after the quiet time', {}, 5000],
  ['after the quiet time that follows the newest notice', { newestAt: 20_000 }, 25_000],
  ['after five minutes, though notices keep coming', { newestAt: 299_000 }, 300_000],
  ['30 s after the last mail', { lastMailAt: -1000 }, 29_000],
  ['after the quiet time, if the last mail is long past', { lastMailAt: -60_000 }, 5000],
  ['at its retry, if sending failed', { retryAt: 400_000 }, 400_000],
])('a mail is due %s', (_, changes, dueAt) => {
  expect(mailDueAt({ ...times, ...changes }, QUIET_MS)).toBe(dueAt);
});
