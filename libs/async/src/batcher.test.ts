import { Batcher } from './batcher.js';

test('what gathers during a flush goes in the next, and a failure reaches only its own callers', async () => {
  const flushes = [];
  let later;
  const batcher = new Batcher(async (items) => {
    flushes.push(items);
    if (flushes.length > 1) return 'done';
    later = [batcher.add('c'), batcher.add('d')];
    await new Promise((resolve) => setTimeout(resolve, 5));
    expect(flushes).toHaveLength(1);
    throw new Error('away');
  });
  const first = await Promise.allSettled([batcher.add('a'), batcher.add('b')]);
  expect(first.map(({ reason }) => reason.message)).toEqual(['away', 'away']);
  expect(await Promise.all(later)).toEqual(['done', 'done']);
  expect(flushes).toEqual([
    ['a', 'b'],
    ['c', 'd'],
  ]);
});
