import { ByteBudget } from './byte-budget.js';
import { Lane } from './lane.js';

const MIB = 2 ** 20;

function fill(budget, size) {
  const lane = new Lane('wh');
  while (budget.fits(lane, size)) budget.take(lane, size);
  return lane;
}

test('a lane may hold an eighth of the bytes, and always one request', () => {
  expect(fill(new ByteBudget(), 5 * MIB).leased).toBe(3);
  expect(fill(new ByteBudget(), 40 * MIB).leased).toBe(1);
});

test('when hanging lanes hold everything, another still sends small bodies at full concurrency', () => {
  const budget = new ByteBudget();
  const hanging = Array.from({ length: 10 }, () => fill(budget, 4 * MIB));
  expect(hanging.map(({ leased }) => leased)).toEqual([4, 4, 4, 4, 4, 4, 4, 4, 1, 1]);
  expect(fill(budget, 1024).leased).toBe(32);
});
