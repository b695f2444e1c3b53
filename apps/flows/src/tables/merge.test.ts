import { atOnce } from '@hookyard/turns';
import { textOf } from '../rows/row-text.js';
import { rowOf } from '../rows/row.js';
import { merge as merging } from './merge.js';

const merge = (...given) => atOnce(merging(...given));
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

test.each([
  [['{"mail":"old"}', '{"mail":"new"}', '{"x":1}', '{"x":2}'], undefined, { mail: 'new', x: 2 }],
  [['{"v":2,"mail":"new"}', '{"v":3,"x":1}', '{"v":1,"mail":"old","x":0}'], 'v', { v: 3, mail: 'new', x: 1 }],
  [
    ['{"v":"2026-11-01T01:50:00-04:00"}', '{"v":"2026-11-01T01:10:00-05:00"}'],
    'v',
    { v: '2026-11-01T01:10:00-05:00' },
  ],
  [['{"v":"2026-11-01T10:00:00.1Z"}', '{"v":"2026-11-01T10:00:00Z"}'], 'v', { v: '2026-11-01T10:00:00.1Z' }],
  [['{"v":"2026-11-01T12:00:00+02:00"}', '{"v":"2026-11-01T10:00:00Z"}'], 'v', { v: '2026-11-01T10:00:00Z' }],
  [['{"v":"10"}', '{"v":"9"}', '{"v":8}'], 'v', { v: '10' }],
  [['{"who.name":"a"}', '{"who":null}', '{"x":1}'], undefined, { x: 1 }],
  [['{"who.name":"a"}', '{"who":null}', '{"who.name":"b"}'], undefined, { 'who.name': 'b' }],
])('%j, newer by %s, give one row in whatever order they run', (hooks, newerBy, expected) => {
  for (const order of orders(hooks.map((text, hook) => ({ row: rowOf(text), hook })))) {
    const { row } = order.reduce((stored, incoming) => merge(stored, incoming, newerBy));
    expect(JSON.parse(atOnce(textOf([...row].filter(([, cell]) => cell.kind !== 'null'))))).toEqual(expected);
  }
});
