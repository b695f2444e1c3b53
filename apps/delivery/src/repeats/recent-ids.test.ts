import { RecentIds } from './recent-ids.js';

const made = (id, second) => ({ id, createdAt: `2026-03-01T09:00:0${second}.000Z` });

test('it rules out a repeat only for a delivery that was made after all that it may have missed', () => {
  const recent = new RecentIds();
  recent.doubtUpTo(made('', 2).createdAt);
  recent.add(made('a', 1));
  const asked = [made('a', 1), made('b', 2), made('c', 3)];
  expect(asked.map((delivery) => recent.isRepeat(delivery))).toEqual([true, 'unknown', false]);
});

test('an id that it has forgotten is never taken for a new one', () => {
  const recent = new RecentIds(2);
  const added = [made('a', 3), made('b', 1), made('c', 2), made('d', 4), made('e', 5)];
  for (const delivery of added) recent.add(delivery);
  expect([...added, made('f', 4)].map((delivery) => recent.isRepeat(delivery))).toEqual([
    'unknown',
    'unknown',
    true,
    true,
    true,
    false,
  ]);
});
