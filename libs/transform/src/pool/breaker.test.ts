import { Breaker } from './breaker.js';

const TIMEOUT = { error: 'transform_timeout', detail: '' } as const;

test('three kills within a minute refuse for a minute', () => {
  const breaker = new Breaker(1000);
  for (const at of [0, 50_000, 70_000]) breaker.killed(TIMEOUT, at);
  expect(breaker.refusal(70_000)).toBeUndefined();
  breaker.killed(TIMEOUT, 80_000);
  expect([breaker.refusal(139_999)?.error, breaker.isClean(139_999)]).toEqual(['transform_timeout', false]);
  expect([breaker.refusal(140_000), breaker.isClean(140_000)]).toEqual([undefined, true]);
});

test.each([
  { runningMs: 900, bytes: 100, runs: 5 },
  { runningMs: 4, bytes: 100, runs: 10_000 },
  { runningMs: 3000, bytes: 5 * 1024 * 1024, runs: 10_000 },
])('$runs of 10,000 run back to back at $runningMs ms for $bytes bytes', ({ runningMs, bytes, runs }) => {
  const breaker = new Breaker(1000);
  let count = 0;
  while (count < 10_000 && !breaker.refusal(count * runningMs))
    breaker.ran(runningMs, bytes, ++count * runningMs);
  expect(count).toBe(runs);
  expect(breaker.refusal(count * runningMs + 10_000)).toBeUndefined();
});
