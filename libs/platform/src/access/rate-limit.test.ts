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

test.each([5, 1000])(
  'three processes that report to one another share a limit of %i a second',
  (perSecond) => {
    let now = 0;
    let reports = 0;
    const limits = [0, 1, 2].map(
      (own) =>
        new RateLimit('It', perSecond, (name, requests) => {
          reports++;
          for (const [index, other] of limits.entries()) if (index !== own) other.charge(name, requests, now);
        }),
    );
    let admitted = 0;
    for (; now <= 3000; now++) {
      for (const limit of limits) {
        try {
          limit.admit('a', now);
          admitted++;
        } catch {
          // This request was past the limit.
        }
      }
    }
    // The first second's worth and three more seconds' may differ by what each process has yet to report.
    expect(Math.abs(admitted - 4 * perSecond)).toBeLessThanOrEqual(Math.ceil(0.03 * perSecond));
    expect(reports).toBeLessThanOrEqual(403);
  },
);
