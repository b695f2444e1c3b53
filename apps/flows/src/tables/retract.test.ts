import { atOnce } from '@hookyard/turns';
import fc from 'fast-check';
import { textOf } from '../rows/row-text.js';
import { rowOf } from '../rows/row.js';
import { merge as merging } from './merge.js';
import { retract } from './retract.js';

const merge = (...given) => atOnce(merging(...given));
/** Merges `[hook, cells]` pairs in order. Odd hooks are one flow's, and even hooks another's. */
const merged = (writes, newerBy = undefined) =>
  writes
    .map(([hook, cells]) => ({ hook, row: rowOf(JSON.stringify(cells)) }))
    .reduce((stored, next) => merge(stored, next, newerBy, (hook) => hook % 2 !== next.hook % 2));
const cellsOf = (stored) => stored && JSON.parse(atOnce(textOf(stored.row)));

test.each([
  [
    'a row that only these hooks wrote goes',
    [
      [1, { id: 1, a: 1 }],
      [3, { id: 1, b: 1 }],
    ],
    undefined,
  ],
  [
    "another flow's cells stay",
    [
      [2, { id: 1, b: 2 }],
      [3, { id: 1, a: 3 }],
    ],
    { id: 1, b: 2 },
  ],
  [
    'a value that they overwrote comes back',
    [
      [2, { id: 1, a: 2 }],
      [3, { id: 1, a: 3 }],
      [5, { id: 1, a: 5 }],
    ],
    { id: 1, a: 2 },
  ],
  [
    'a value that their null cleared comes back',
    [
      [2, { id: 1, 'c.x': 2 }],
      [3, { id: 1, c: null }],
    ],
    { id: 1, 'c.x': 2 },
  ],
  [
    'a value that lost to theirs takes its place',
    [
      [3, { id: 1, a: 3 }],
      [2, { id: 1, a: 2 }],
    ],
    { id: 1, a: 2 },
  ],
])('%s', (_, writes, expected) => {
  expect(cellsOf(retract(merged(writes), new Set([1, 3, 5]), ['id']))).toEqual(expected);
});

test('a row with no shadowed values keeps its key', () => {
  const stored = { row: rowOf('{"id":1,"a":3,"b":2}'), hook: 3, older: [['b', [2]]] };
  expect(cellsOf(retract(stored, new Set([3]), ['id']))).toEqual({ id: 1, b: 2 });
});

test('retracting one of two flows leaves what the other alone would have written, in any order', () => {
  const cells = fc.record(
    { id: fc.constant(1), v: fc.nat(3), a: fc.nat(), b: fc.nat() },
    { requiredKeys: ['id', 'v'] },
  );
  const writes = fc.uniqueArray(fc.tuple(fc.nat(20), cells), { minLength: 1, selector: ([hook]) => hook });
  const property = fc.property(writes, fc.constantFrom('v', undefined), (all, newerBy) => {
    const odd = new Set(all.map(([hook]) => hook).filter((hook) => hook % 2 === 1));
    const others = all.filter(([hook]) => !odd.has(hook));
    expect(cellsOf(retract(merged(all, newerBy), odd, ['id']))).toEqual(
      others.length > 0 ? cellsOf(merged(others, newerBy)) : undefined,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
