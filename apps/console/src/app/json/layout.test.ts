import fc from 'fast-check';
import { indent, layOut } from './layout.js';

test('indents any JSON as JSON.stringify does', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(indent(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
    }),
    { seed: 1 },
  );
});

test('keeps digits, escapes and repeated keys', () => {
  expect(indent(' {"2":-7.00, "1":"\\u00e9","1":1E400}\n')).toBe(
    '{\n  "2": -7.00,\n  "1": "\\u00e9",\n  "1": 1E400\n}',
  );
});

test.each([
  ['one long string', `["${'x'.repeat(1_000_000)}"]`],
  ['deep nesting', '['.repeat(100_000) + ']'.repeat(100_000)],
])('stops at the budget in %s', (_, source) => {
  const { pieces, complete } = layOut(source, 500);
  expect([pieces.map(({ text }) => text).join('').length, complete]).toEqual([500, false]);
});
