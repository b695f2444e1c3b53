import { ByteBudget, requestBytes } from './byte-budget.js';

const MIB = 2 ** 20;

/** How many requests of this size a new lane gets. */
function fill(budget, length) {
  const [share, bytes] = [budget.share(), requestBytes({ body: { length } })];
  let requests = 0;
  for (; bytes <= share.free(); requests++) share.add(bytes);
  return requests;
}

test('a lane may hold an eighth of the bytes', () => {
  expect(fill(new ByteBudget(), 5 * MIB)).toBe(3);
});

test('when hanging lanes hold everything, another still sends small bodies at full concurrency', () => {
  const budget = new ByteBudget();
  expect(Array.from({ length: 10 }, () => fill(budget, 4 * MIB))).toEqual([4, 4, 4, 4, 4, 4, 4, 4, 0, 0]);
  expect(fill(budget, 1024)).toBe(32);
});
