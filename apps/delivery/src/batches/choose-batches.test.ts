import fc from 'fast-check';
import { chooseBatches } from './choose-batches.js';

const NOW = 100_000;
const SETTINGS = { max: 3, maxBytes: 1000, waitSeconds: 5 };
const ROOM = { room: 10, bytes: 1e6, idle: false };

const rowsOf = (...rows) =>
  rows.map((row, seq) => ({
    id: `d${seq}`,
    seq,
    dueAt: NOW,
    size: 10,
    orderKey: null,
    sentIn: null,
    kind: 'json',
    ...row,
  }));

function choose(front, { resent = front.filter(({ sentIn }) => sentIn), hasMore = false, ...room } = {}) {
  const { chosen, next } = chooseBatches({ front, resent, hasMore }, SETTINGS, { ...ROOM, ...room }, NOW);
  return [chosen.map((rows) => rows.map(({ seq }) => seq)), next && next.dueAt - NOW];
}

const [OLD, A, B] = [{ dueAt: NOW - 5000 }, { orderKey: 'a' }, { orderKey: 'b' }];

test.each([
  ['a full batch goes, and the rest waits', [{}, {}, {}, {}], [[0, 1, 2]], 5000],
  ['the wait counts from the oldest', [{ dueAt: NOW - 4000 }, {}], [], 1000],
  ['an incomplete batch goes after its wait', [OLD, {}], [[0, 1]], undefined],
  ['a batch ends at its bytes', [{ size: 500 }, { size: 497 }, { size: 1 }], [[0, 1]], 5000],
  ['a body past the bytes goes alone', [{}, { size: 5000 }, {}], [[0], [1]], 5000],
  ['a test does not wait, or end a batch', [{}, { kind: null }, {}], [[1]], 5000],
  ['CloudEvents and other bodies stay apart', [{}, { kind: 'cloudevents' }], [[0]], 5000],
  ['a retry gets no new member', [{ sentIn: 'x' }, {}, { sentIn: 'x' }], [[0, 2]], 5000],
  ['a retry waits for its time', [{ sentIn: 'x', dueAt: NOW + 9 }], [], 9],
  [
    'each order key sends one batch',
    [A, A, A, B, B, B],
    [
      [0, 1, 2],
      [3, 4, 5],
    ],
    undefined,
  ],
  [
    'nothing passes a retry in its order',
    [
      { ...A, sentIn: 'x', dueAt: NOW + 9 },
      { ...A, ...OLD },
    ],
    [],
    9,
  ],
  ['nothing passes a failed rendering in its order', [A, { ...A, kind: null }, A], [[0]], undefined],
  [
    'a retry that heads two orders goes once',
    [
      { ...A, sentIn: 'x' },
      { ...B, sentIn: 'x' },
    ],
    [[0, 1]],
    undefined,
  ],
])('%s', (_, rows, chosen, nextInMs) => {
  expect(choose(rowsOf(...rows))).toEqual([chosen, nextInMs]);
});

test('a retry brings its members that are not at the front', () => {
  const resent = rowsOf(...Array(3).fill({ sentIn: 'x' }));
  expect(choose([resent[1]], { resent: resent.toReversed() })).toEqual([[[0, 1, 2]], undefined]);
});

test.each([
  [
    10,
    5,
    [
      [0, 1, 2],
      [3, 4],
    ],
  ],
  [600, 2, [[0], [1]]],
])('a retry of bodies of %i bytes that is past lowered limits is cut anew', (size, count, chosen) => {
  expect(choose(rowsOf(...Array(count).fill({ ...OLD, sentIn: 'x', size })))).toEqual([chosen, undefined]);
});

test("the lane's room and bytes bound the choice, and it looks again at once", () => {
  const rows = rowsOf(...Array(7).fill({}));
  expect(choose(rows, { room: 1 })).toEqual([[[0, 1, 2]], 0]);
  expect(choose(rows, { bytes: 33 })).toEqual([[], 0]);
  expect(choose(rows, { bytes: 33, idle: true })).toEqual([[[0, 1, 2]], 0]);
  expect(choose(rows.slice(0, 4), { hasMore: true })).toEqual([[[0, 1, 2]], 0]);
});

test('every row that has had its wait goes once, in its order, within the limits', () => {
  const row = fc.record({
    dueAt: fc.constant(0),
    size: fc.integer({ min: 1, max: 1200 }),
    orderKey: fc.constantFrom(null, 'a', 'b'),
    kind: fc.constantFrom('json', 'json', 'cloudevents', null),
  });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 30 }), (given) => {
      const all = rowsOf(...given);
      const sent = [];
      for (let turn = 0; turn < all.length; turn++) {
        const front = all.filter((each) => !sent.includes(each));
        for (const rows of chooseBatches({ front, resent: [], hasMore: false }, SETTINGS, ROOM, NOW).chosen) {
          const bytes = rows.reduce((sum, { size }) => sum + size + 1, 1);
          expect(rows.length === 1 || (rows.length <= 3 && bytes <= 1000)).toBe(true);
          sent.push(...rows);
        }
      }
      expect(sent.toSorted((a, b) => a.seq - b.seq)).toEqual(all);
      for (const key of ['a', 'b'])
        expect(sent.filter(({ orderKey }) => orderKey === key)).toEqual(
          all.filter(({ orderKey }) => orderKey === key),
        );
    }),
    { seed: 1, numRuns: 200 },
  );
});
