import { DataCache } from './data-cache.js';

test('a small slice counts as its whole fetch, once, and the oldest fetch goes first', () => {
  const cache = new DataCache(250_000);
  const fetches = [0, 1, 2].map((n) => Buffer.alloc(100_000, n));
  const kept = () => ['0a', '0b', '1a', '1b', '2a', '2b'].filter((place) => cache.get(place));
  for (const [n, fetch] of fetches.entries()) {
    for (const name of 'ab') cache.add(`${n}${name}`, fetch.subarray(0, 10));
    if (n === 1) expect(kept()).toEqual(['0a', '0b', '1a', '1b']);
  }
  expect(kept()).toEqual(['1a', '1b', '2a', '2b']);
});
