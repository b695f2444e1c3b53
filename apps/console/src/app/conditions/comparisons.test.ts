import { readComparisons, writeComparisons } from './comparisons.js';

test.each([
  ['eq', '7.00', '7.00'],
  ['eq', '"7"', '"7"'],
  ['eq', '007', '"007"'],
  ['eq', 'it\'s "x"', '"it\'s \\"x\\""'],
  ['in', 'DE, 9007199254740995', '["DE",9007199254740995]'],
  ['in', '"a,b", "c"', '["a,b", "c"]'],
  ['startsWith', '49', '"49"'],
])('for %s, the typed value %s is sent as %s', (op, value, sent) => {
  expect(writeComparisons({ join: 'all', rows: [{ field: 'f', op, value }] })).toBe(
    `{"field":"f","op":"${op}","value":${sent}}`,
  );
});

test.each([
  '{"field":"f","op":"exists"}',
  '{"field":"f","op":"eq","value":"true"}',
  '{"field":"f","op":"eq","value":"a\\nb"}',
  '{"field":"f","op":"eq","value":""}',
  '{"any":[{"field":"f","op":"in","value":[7.0,"7"]},{"field":"g","op":"ne","value":null}]}',
])('%s is unchanged by passing through the rows', (text) => {
  expect(writeComparisons(readComparisons(text))).toBe(text);
});

test.each(['{"not":{"field":"f","op":"exists"}}', '{"all":[{"any":[]}]}', '{"field":'])(
  '%s is left to the JSON editor',
  (text) => {
    expect(readComparisons(text)).toBeUndefined();
  },
);
