import { chunksBySize } from './stored-events.js';

test('a chunk ends with the item that takes it to 4 MiB', () => {
  const items = [1, 2, 1, 9, 0, 3].map((mebibytes, key) => ({ key, size: mebibytes * 2 ** 20 }));
  const keys = [...chunksBySize(items)].map((chunk) => chunk.map(({ key }) => key));
  expect([keys, [...chunksBySize([])]]).toEqual([[[0, 1, 2], [3], [4, 5]], []]);
});
