import { ByteBudget, requestBytes } from './byte-budget.js';

const MIB = 2 ** 20;

/** How many requests of this size a new lane gets. */
function fill(budget, length, account = 'a') {
  const [share, bytes] = [budget.share(account), requestBytes({ body: { length } })];
  let requests = 0;
  for (; bytes <= share.free(); requests++) share.add(bytes);
  return requests;
}

test('a lane may hold an eighth of the bytes', () => {
  expect(fill(new ByteBudget(), 5 * MIB)).toBe(3);
});

test("when hanging lanes hold all of an account's bytes, another lane still sends small bodies at full concurrency", () => {
  const budget = new ByteBudget();
  expect(Array.from({ length: 6 }, () => fill(budget, 4 * MIB))).toEqual([4, 4, 4, 4, 0, 0]);
  expect(fill(budget, 1024)).toBe(32);
  expect(fill(budget, 4 * MIB, 'b')).toBe(4);
});

test('an account with any number of hanging lanes holds a bounded amount, and its lanes hear when that has fallen', () => {
  let heard = 0;
  const budget = new ByteBudget(() => heard++);
  const requests = Array.from({ length: 2000 }, () => fill(budget, 1024)).reduce((sum, count) => sum + count);
  expect(requests * 16 * 1024).toBe(192 * MIB);
  const [own, other] = [budget.share('a'), budget.share('b')];
  expect([own.allowsOne(1024), own.allowsOne(MIB), other.allowsOne(MIB)]).toEqual([true, false, true]);
  own.add(-MIB);
  expect([heard, own.allowsOne(MIB)]).toEqual([1, true]);
});
