import { RateLimit } from './rate-limit.js';

test("a name gets a second's worth at once, then the rate, and saves up no more than that", () => {
  const limit = new RateLimit('It', 10);
  const admitted = (name, now) =>
    Array.from({ length: 50 }).filter(() => {
      try {
        limit.admit(name, now);
        return true;
      } catch (error) {
        expect(error).toMatchObject({ status: 429, code: 'rate_limited' });
        return false;
      }
    }).length;
  expect([0, 99, 101, 601, 60_000].map((now) => admitted('a', now))).toEqual([10, 0, 1, 5, 10]);
  expect(admitted('b', 60_000)).toBe(10);
});
