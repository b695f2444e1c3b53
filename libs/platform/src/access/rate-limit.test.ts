import { RateLimit } from './rate-limit.js';

test("a name gets a second's worth at once, then the rate, and saves up no more than that", () => {
  const limit = new RateLimit(String, () => 10);
  const admitted = (name, now) =>
    Array.from({ length: 50 }).filter(() => {
      try {
        limit.admit(name, 1, now);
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
        new RateLimit(
          String,
          () => perSecond,
          (name, requests) => {
            reports++;
            for (const [index, other] of limits.entries())
              if (index !== own) other.charge(name, requests, now);
          },
        ),
    );
    let admitted = 0;
    for (; now <= 3000; now++) {
      for (const limit of limits) {
        try {
          limit.admit('a', 1, now);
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

test("a batch of more than a second's worth is let in, and the next waits until the rate has paid for it", () => {
  const limit = new RateLimit(String, () => 10);
  limit.admit('a', 50, 0);
  expect(() => limit.admit('a', 50, 0)).toThrow(
    expect.objectContaining({ status: 429, retryAfterSeconds: 5 }),
  );
  expect(() => limit.admit('a', 1, 4000)).toThrow();
  limit.admit('a', 50, 5000);
});
