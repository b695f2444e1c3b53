import fc from 'fast-check';
import { compareNumbers, Json, readJson, readJsonList, stringify, toValue } from './index.js';

const read = (text, levels = 128) => readJson(Buffer.from(text), levels);
const list = (text) => [...readJsonList(Buffer.from(text), 128)].map((json) => json.text);
const succeeds = (run) => {
  try {
    run();
    return true;
  } catch {
    return false;
  }
};

test('accepts exactly what JSON.parse accepts', () => {
  const token = fc.constantFrom(
    ...'{}[]",:-+.eE019 \n\t\\u/aé'.split(''),
    'true',
    'null',
    '"a"',
    '\\u00e9',
    '\x01',
  );
  const soup = fc.array(token, { maxLength: 9 }).map((tokens) => tokens.join(''));
  const damaged = fc
    .tuple(fc.json({ maxDepth: 3 }), fc.nat(40), token)
    .map(([text, at, put]) => text.slice(0, at) + put + text.slice(at + 1));
  fc.assert(
    fc.property(
      fc.oneof(soup, damaged),
      (text) => succeeds(() => read(text)) === succeeds(() => JSON.parse(text)),
    ),
    { seed: 1, numRuns: 20_000 },
  );
});

test('values survive reading and writing, however they are indented', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(3), (value, indent) => {
      expect(stringify(toValue(read(JSON.stringify(value, null, indent))))).toBe(JSON.stringify(value));
    }),
    { seed: 2, numRuns: 500 },
  );
});

test('large values end where they do, wherever they stand and whatever comes before the text', () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.array(fc.string({ minLength: 250, maxLength: 260 }), { maxLength: 2 }),
  );
  const before = fc.constantFrom('', ' \n', '\uFEFF');
  fc.assert(
    fc.property(fc.array(value), before, fc.nat(2), (values, start, indent) => {
      const texts = [values, { ...values }].map((whole) => JSON.stringify(whole, null, indent));
      const found = [
        read(start + texts[0]),
        ...readJsonList(Buffer.from(`${start}${texts[1]}\n${texts[1]}`), 128),
      ];
      for (const json of found)
        expect(JSON.stringify(Array.from(json.members(), ([, member]) => JSON.parse(member.text)))).toBe(
          JSON.stringify(values),
        );
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('members keep their order, their spelling and repeated names', () => {
  const members = [...read('{ "b" : 7.0, "2": 1e3, "\\u00e9":[ ], "b":9007199254740995 }').members()];
  expect(members.map(([name, value]) => [name, value.text])).toEqual([
    ['b', '7.0'],
    ['2', '1e3'],
    ['é', '[ ]'],
    ['b', '9007199254740995'],
  ]);
});

test.each([
  ['a.b', '1'],
  ['a.c.1', '"y"'],
  ['Total due', '2.50'],
  ['x.y', '4'],
  ['a.z', undefined],
  ['a.b.c', undefined],
])('finds %s', (path, text) => {
  expect(read('{"a":{"b":1,"c":["x","y"]},"Total due":2.50,"x.y":4,"x":{"y":3}}').find(path)?.text).toBe(
    text,
  );
});

test('an error names the place and does not quote the text', () => {
  expect(() => read('{\n  "token": hunter2\n}')).toThrow(
    'Not valid JSON: expected a value at line 2, column 12.',
  );
  expect(() => read('{"a":1')).toThrow('expected a comma or } but the text ends at line 1, column 7.');
  expect(() => readJson(Buffer.from('"é"', 'latin1'), 1)).toThrow('not UTF-8');
});

test('nesting stops at the limit, long before the stack does', () => {
  expect(read('[[[]]]', 3).kind).toBe('array');
  expect(() => read('[[[[]]]]', 3)).toThrow('nested too deeply at line 1, column 4');
  expect(() => read('['.repeat(1_000_000))).toThrow('nested too deeply');
});

test('a list is an array or a run of values, with or without a byte order mark', () => {
  expect(list('\ufeff[ {"a":1} , 2 ]\r\n')).toEqual(['{"a":1}', '2']);
  expect(list('\ufeff{"a":1}\r\n\r\n{\n"b":2\n}')).toEqual(['{"a":1}', '{\n"b":2\n}']);
  expect(list(' ')).toEqual([]);
});

test('only numbers that would be rounded stay JSON', () => {
  expect(toValue(read('[30.0,1e3,9007199254740995,0.12345678901234567890]'))).toEqual([
    30,
    1000,
    Json.fromText('9007199254740995'),
    Json.fromText('0.12345678901234567890'),
  ]);
});

test('numbers compare by exact value', () => {
  expect(compareNumbers('7.0', '7')).toBe(0);
  expect(compareNumbers('-0.0', '0')).toBe(0);
  expect(compareNumbers('1e3', '1000.00')).toBe(0);
  expect(compareNumbers('9007199254740995', '9007199254740996')).toBe(-1);
  const double = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(double, double, (a, b) => compareNumbers(String(a), b.toExponential()) === Math.sign(a - b)),
    { seed: 3, numRuns: 2000 },
  );
});
