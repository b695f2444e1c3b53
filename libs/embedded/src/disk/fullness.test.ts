import { describeFullDisk, describeSpace, hasRoom, isFull, isLow } from './fullness.js';

const MIB = 2 ** 20;
const space = (mebibytes: number, files = Infinity) => ({ folder: '/data', bytes: mebibytes * MIB, files });

test.each([
  [31, Infinity, { full: true, room: false, low: true }],
  [32, Infinity, { full: false, room: false, low: true }],
  [64, Infinity, { full: false, room: true, low: true }],
  [1024, Infinity, { full: false, room: true, low: false }],
  [4096, 0, { full: true, room: false, low: true }],
])('a disk with %d MiB and %d inodes free is judged', (mebibytes, files, expected) => {
  const left = space(mebibytes, files);

  expect({ full: isFull(left), room: hasRoom(left), low: isLow(left) }).toEqual(expected);
});

test('a disk that has run out of inodes is told from one that has run out of bytes', () => {
  expect([describeSpace(space(1536)), describeFullDisk(space(0)), describeFullDisk(space(2048, 3))]).toEqual([
    '1.5 GiB free',
    'The disk that holds /data is full (0 MiB free). Free at least 64 MiB, but delete nothing in that folder.',
    'The disk that holds /data is full (2.0 GiB and 3 inodes free). Free at least 200 inodes, but delete nothing in that folder.',
  ]);
});
