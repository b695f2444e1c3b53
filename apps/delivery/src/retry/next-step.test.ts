import { nextStep } from './next-step.js';

const NOW = Date.parse('2026-03-01T09:00:00Z');
const policy = { delays: [60, 0.5], onReadTimeout: false, disablesOnGone: true, onQueueFull: false };
const status = (responseStatus, retryAfter = undefined) => ({
  error: 'http_status',
  responseStatus,
  retryAfter,
});
const error = (code) => ({ error: code, responseStatus: null });
const retryIn = (seconds) => ({ status: 'retrying', at: NOW + seconds * 1000, exhausted: false });
const failed = { status: 'failed', exhausted: false, disables: false };

test.each([
  [{ error: null, responseStatus: 204 }, { status: 'succeeded' }],
  ...[408, 429, 500, 599].map((code) => [status(code), retryIn(60)]),
  ...[301, 400, 409, 499, 600].map((code) => [status(code, '5'), failed]),
  [status(410), { ...failed, disables: true }],
  ...['connect_timeout', 'connection_refused', 'dns', 'tls', 'connection_closed'].map((code) => [
    error(code),
    retryIn(60),
  ]),
  [error('read_timeout'), failed],
  [error('target_blocked'), failed],
  [status(503, ' 90 '), retryIn(90)],
  [status(503, 'Sun, 01 Mar 2026 09:10:00 GMT'), retryIn(600)],
  [status(503, '9'.repeat(400)), retryIn(3600)],
  ...['soon', '-5', '', 'Sun, 01 Mar 2020 09:10:00 GMT'].map((asked) => [status(503, asked), retryIn(60)]),
])('%j leads to %j', (attempt, expected) => {
  expect(nextStep(attempt, 0, policy, NOW)).toEqual(expected);
});

test('the schedule is followed to its end, and no further', () => {
  expect([1, 2].map((failures) => nextStep(status(500, '0'), failures, policy, NOW))).toEqual([
    retryIn(0.5),
    { ...failed, exhausted: true },
  ]);
});

test('the policy can retry a read timeout, and keep a 410 from disabling', () => {
  expect(nextStep(error('read_timeout'), 0, { ...policy, onReadTimeout: true }, NOW)).toEqual(retryIn(60));
  expect(nextStep(status(410), 0, { ...policy, disablesOnGone: false }, NOW)).toEqual(failed);
});

describe('a delivery that keeps its place', () => {
  const keeping = (delays) => ({ ...policy, delays, keepsItsPlace: true });

  test.each([
    [[5, 90], 2, 90],
    [[5, 90], 500, 90],
    [[5, 0], 2, 1],
    [[], 0, 60],
  ])('under the schedule %j, after %d failures, is retried in %d s', (delays, failures, seconds) => {
    expect(nextStep(status(503), failures, keeping(delays), NOW)).toEqual({
      ...retryIn(seconds),
      exhausted: true,
    });
  });

  test('follows its schedule first, honours Retry-After, and still ends on a failure that is never retried', () => {
    expect(nextStep(status(503), 0, keeping([0, 90]), NOW)).toEqual(retryIn(0));
    expect(nextStep(status(503, '120'), 9, keeping([90]), NOW).at).toBe(NOW + 120_000);
    expect(nextStep(status(400), 9, keeping([90]), NOW)).toEqual(failed);
  });
});
