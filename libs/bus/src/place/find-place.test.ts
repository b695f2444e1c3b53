import { findPlace } from './find-place.js';

const PARTITION = { topic: 'event.published', partition: 0 };
const timeOf = (offset) => new Date(offset * 1000).toISOString();
const at = (handledTo, serial, more = {}) => ({ ...PARTITION, handledTo, behind: [], serial, ...more });
const witnessed = (handledTo, serial) =>
  at(handledTo, serial, { witness: { offset: handledTo - 1, at: timeOf(handledTo - 1) } });

/** A partition with a record for each second. With `shift`, each was written that many seconds later. */
function placeIn([from, to], commit, checkpoint, shift = 0) {
  return findPlace(
    { span: { ...PARTITION, from, to }, commit, checkpoint },
    {
      recordFrom: async (_, offset) => (offset < to ? { offset, at: timeOf(offset + shift) } : undefined),
      offsetAfter: async (_, time) => Math.min(Math.max(Date.parse(time) / 1000 - shift + 1, from), to),
    },
  );
}

test.each([
  ['a new group starts at the oldest record', [5, 9], undefined, undefined, 0, 5, undefined],
  ['a commit counts', [0, 9], at(4, 2), witnessed(6, 3), 0, 4, undefined],
  [
    "an operator's commit counts, also ahead of the checkpoint",
    [0, 9],
    at(8, 0),
    witnessed(6, 3),
    0,
    8,
    undefined,
  ],
  ['a commit whose checkpoint was lost does not', [0, 9], at(8, 4), witnessed(6, 3), 0, 6, undefined],
  ['nor does one whose partition has no checkpoint', [0, 9], at(8, 1), undefined, 0, 0, undefined],
  ['an expired commit gives way to the checkpoint', [0, 9], undefined, witnessed(6, 3), 0, 6, undefined],
  ['all that was read may have expired', [6, 9], undefined, witnessed(6, 3), 0, 6, undefined],
  ['a new, longer topic is read from its start', [0, 9], undefined, witnessed(6, 3), 100, 0, undefined],
  ['so is a new, shorter one', [0, 2], undefined, witnessed(6, 3), 100, 0, undefined],
  [
    'a copy of the topic with other offsets is read from the same time',
    [0, 9],
    undefined,
    witnessed(6, 3),
    2,
    4,
    undefined,
  ],
  ['a partition that was cut short goes on at its end', [0, 4], at(6, 3), witnessed(6, 3), 0, 4, undefined],
  ['removed records are lost', [7, 9], at(4, 2), witnessed(4, 2), 0, 7, [4, 7]],
  ['but not those that it was set back to read again', [7, 9], at(2, 0), witnessed(8, 2), 0, 7, undefined],
  [
    'they are lost also if the group never read any',
    [7, 9],
    undefined,
    at(0, 1, { witness: null }),
    0,
    7,
    [0, 7],
  ],
])('%s', async (_, span, commit, checkpoint, shift, handledTo, lost) => {
  expect(await placeIn(span, commit, checkpoint, shift)).toEqual({
    position: { ...PARTITION, handledTo, behind: [] },
    lost: lost && { ...PARTITION, from: lost[0], to: lost[1] },
  });
});

test('an account that was behind goes on at the oldest record, and the others where they were', async () => {
  const commit = at(8, 0, {
    behind: [
      ['a', 1],
      ['b', 6],
    ],
  });
  expect(await placeIn([3, 9], commit, undefined)).toEqual({
    position: {
      ...PARTITION,
      handledTo: 8,
      behind: [
        ['a', 3],
        ['b', 6],
      ],
    },
    lost: { ...PARTITION, from: 1, to: 3 },
  });
});
