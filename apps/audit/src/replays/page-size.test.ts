import { pageSizeFor } from './page-size.js';

test.each([
  [{}, 40],
  [{ maxConcurrency: 1 }, 4],
  [{ maxConcurrency: 1000 }, 500],
  [{ ordered: true }, 20],
  [{ trigger: 'task' }, 20],
  [{ ratePerSecond: 7 }, 7],
  [{ ratePerSecond: 0.1 }, 1],
  [{ ordered: true, ratePerSecond: 100 }, 20],
])('a webhook with %j is replayed %i at a time', (fields, size) => {
  const usual = { ordered: false, trigger: 'event', maxConcurrency: 10, ratePerSecond: null };
  expect(pageSizeFor({ ...usual, ...fields })).toBe(size);
});
