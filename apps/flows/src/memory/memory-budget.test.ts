import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { MemoryBudget } from './memory-budget.js';

const MIB = 2 ** 20;
// This gives a budget of 64 MiB, and lets one run take 307.
const HEAP = 512 * MIB;

test('however runs grow, all of them end, and together they hold no more than the budget and one overdraft', async () => {
  const run = fc.record({
    account: fc.constantFrom('a', 'b', 'c'),
    mib: fc.integer({ min: 1, max: 200 }),
    alone: fc.constantFrom(false, false, true),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(run, { maxLength: 12 }), async (runs) => {
      const [budget, held] = [new MemoryBudget(HEAP), runs.map(() => 0)];
      const grow = (index) => async (holding) => {
        while (held[index] < runs[index].mib) {
          await holding.grow(MIB);
          held[index]++;
          const [, ...others] = held.toSorted((a, b) => b - a).map((mib) => Math.max(mib - 2, 0));
          const beside = others.reduce((sum, mib) => sum + mib, 0);
          if (beside > (runs[index].alone ? 0 : 64)) throw new Error(`They hold ${held}.`);
        }
        held[index] = 0;
      };
      await Promise.all(
        runs.map(({ account, alone }, index) => budget.hold(account, grow(index), { alone })),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("an account's run goes on while another's runs hold all that they may, and one that waits can be stopped", async () => {
  const [budget, stop, grown] = [new MemoryBudget(HEAP), new AbortController(), []];
  const growTo = (mib, name) => async (holding) => {
    for (let n = 0; n < mib; n++) await holding.grow(MIB);
    grown.push(name);
    await new Promise(() => undefined);
  };
  const busy = [1, 2, 3].map((n) =>
    budget.hold('busy', growTo(100, n), { signal: stop.signal }).catch(() => n),
  );
  await nextTurn();
  void budget.hold('quiet', growTo(12, 'quiet'));
  await nextTurn();
  expect(grown).toEqual([expect.any(Number), 'quiet']);
  stop.abort();
  expect(await Promise.race(busy)).not.toBe(grown[0]);
});

test('a run that is too large for the heap fails', async () => {
  const growing = new MemoryBudget(HEAP).hold('a', async (holding) => holding.grow(308 * MIB));
  await expect(growing).rejects.toThrow('more than the 307 MiB of memory');
});

test('a run that must be alone gets its turn among others that overlap', async () => {
  const [budget, order] = [new MemoryBudget(HEAP), []];
  const run = (name, options) =>
    budget.hold(
      name,
      async (holding) => {
        await holding.grow(4 * MIB);
        order.push(name);
        await nextTurn();
      },
      options,
    );
  await Promise.all([run('earlier'), run('suspect', { alone: true }), run('later')]);
  expect(order).toEqual(['earlier', 'suspect', 'later']);
});
