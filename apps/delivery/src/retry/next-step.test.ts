import { nextStep } from './next-step.js';

const NOW = Date.parse('2026-03-01T09:00:00Z');
const policy = {
  delays: [60, 0.5],
  jitter: 0,
  onReadTimeout: false,
  onRefusal: false,
  disablesOnGone: true,
  scheduledAt: null,
};
const outcome = (kind, retryAfterMs = 0) => ({ kind, retryAfterMs });
const retryIn = (seconds) => ({ status: 'retrying', at: NOW + seconds * 1000, exhausted: false });
const failed = { status: 'failed', exhausted: false, disables: false };

test.each([
  [outcome('delivered'), { status: 'succeeded' }],
  [outcome('unavailable'), retryIn(60)],
  [outcome('unreachable'), retryIn(60)],
  [outcome('unanswered'), failed],
  [outcome('refused', 5000), failed],
  [outcome('gone'), { ...failed, disables: true }],
  [outcome('unavailable', 90_000), { ...retryIn(90), notBefore: NOW + 90_000 }],
  [outcome('unavailable', Infinity), { ...retryIn(3600), notBefore: NOW + 3_600_000 }],
])('%j leads to %j', (attempt, expected) => {
  expect(nextStep(attempt, 0, policy, NOW)).toEqual(expected);
});

test('the schedule is followed to its end, and no further', () => {
  expect([1, 2].map((failures) => nextStep(outcome('unavailable'), failures, policy, NOW))).toEqual([
    retryIn(0.5),
    { ...failed, exhausted: true },
  ]);
});

test('the policy can retry a read timeout, and keep a 410 from disabling', () => {
  expect(nextStep(outcome('unanswered'), 0, { ...policy, onReadTimeout: true }, NOW)).toEqual(retryIn(60));
  expect(nextStep(outcome('gone'), 0, { ...policy, disablesOnGone: false }, NOW)).toEqual(failed);
});

test('a policy that retries refusals still gives up on a 410 and on a blocked address', () => {
  const refusals = [{ responseStatus: 404 }, { responseStatus: 410 }, { error: 'target_blocked' }];
  expect(
    refusals.map((facts) =>
      nextStep({ ...outcome('refused'), ...facts }, 0, { ...policy, onRefusal: true, jitter: 0.05 }, NOW),
    ),
  ).toEqual([retryIn(63), failed, failed]);
});

test('an attempt ahead of the schedule goes back to its time, even if that is of the last try', () => {
  const early = { ...policy, scheduledAt: NOW + 500_000 };
  expect(nextStep(outcome('unavailable'), 2, early, NOW)).toEqual({ ...retryIn(500), wasEarly: true });
  expect(nextStep(outcome('unavailable', 600_000), 2, early, NOW).at).toBe(NOW + 600_000);
});

describe('a delivery that keeps its place', () => {
  const keeping = (delays) => ({ ...policy, delays, keepsItsPlace: true });

  test.each([
    [[5, 90], 2, 90],
    [[5, 90], 500, 90],
    [[5, 0], 2, 1],
    [[], 0, 60],
  ])('under the schedule %j, after %d failures, is retried in %d s', (delays, failures, seconds) => {
    expect(nextStep(outcome('unavailable'), failures, keeping(delays), NOW)).toEqual({
      ...retryIn(seconds),
      exhausted: true,
    });
  });

  test('follows its schedule first, honours Retry-After, and still ends on a failure that is never retried', () => {
    expect(nextStep(outcome('unavailable'), 0, keeping([0, 90]), NOW)).toEqual(retryIn(0));
    expect(nextStep(outcome('unavailable', 120_000), 9, keeping([90]), NOW).at).toBe(NOW + 120_000);
    expect(nextStep(outcome('refused'), 9, keeping([90]), NOW)).toEqual(failed);
  });
});
