import { Json, readJson, toValue } from '@hookyard/json';
import { atOnce } from '@hookyard/turns';
import fc from 'fast-check';
import { validate } from '../api/validate.js';
import { conditionText } from './condition.js';
import { filterOf } from './matches.js';

const data = Json.fromText(
  '{"id":9007199254740995,"total":7.0,"code":"7","none":null,"tags":["a",2.50],"to":{"name":"Zo\\u00eb","zip":1}}',
);
const stored = (text) => validate(conditionText, toValue(readJson(Buffer.from(text), 32)));
const leaf = (field, op, value = undefined) =>
  `{"field":"${field}","op":"${op}"${value === undefined ? '' : `,"value":${value}`}}`;
function judge(text, json) {
  const { fields, passes } = filterOf(text);
  return atOnce(passes(atOnce(json.pick(fields))));
}
const [yes, no] = [leaf('id', 'exists'), leaf('nope', 'exists')];

test.each([
  [leaf('id', 'eq', '9007199254740995'), true],
  [leaf('id', 'eq', '9007199254740996'), false],
  [leaf('id', 'gt', '9007199254740994'), true],
  [leaf('id', 'in', '[1,9007199254740995]'), true],
  [leaf('total', 'eq', '7'), true],
  [leaf('total', 'eq', '"7.0"'), false],
  [leaf('total', 'lte', '7'), true],
  [leaf('total', 'lt', '7'), false],
  [leaf('code', 'gte', '7'), false],
  [leaf('code', 'gt', '"10"'), true],
  [leaf('code', 'ne', '7'), true],
  [leaf('nope', 'ne', '7'), true],
  [leaf('nope', 'lt', '7'), false],
  [leaf('nope', 'eq', 'null'), false],
  [leaf('none', 'eq', 'null'), true],
  [leaf('none', 'exists'), true],
  [leaf('nope', 'exists', 'false'), true],
  [leaf('tags', 'contains', '2.5'), true],
  [leaf('tags', 'eq', '["a"]'), false],
  [leaf('to', 'eq', '{"zip":1.0,"name":"Zoë"}'), true],
  [leaf('to.name', 'contains', '"oë"'), true],
  [leaf('total', 'startsWith', '"7"'), false],
  [`{"all":[${yes},{"not":${no}}]}`, true],
  [`{"all":[${yes},${no}]}`, false],
  [`{"any":[${no},${yes}]}`, true],
  [`{"not":{"any":[${yes}]}}`, false],
])('%s is %s', (text, expected) => {
  expect(judge(stored(text), data)).toBe(expected);
});

test.each([
  ['{}', ''],
  [`{"not":${yes},"all":[${yes}]}`, ''],
  [`{"any":[${yes},${leaf('a', 'like', '1')}]}`, '/any/1/op'],
  [leaf('a', 'in', '1'), '/value'],
  [leaf('a', 'gt', 'true'), '/value'],
  [leaf('a', 'eq'), '/value'],
  ['{"op":"exists"}', '/field'],
  ['{"all":[]}', '/all'],
])('%s is refused at "%s"', (text, pointer) => {
  expect(() => stored(text)).toThrow(
    expect.objectContaining({ errors: [{ pointer, detail: expect.any(String) }] }),
  );
});

describe('generated conditions', () => {
  const scalar = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    fc.constantFrom('', '1', 'a', 'ab', 'é', true, null),
  );
  const ordered = scalar.filter((value) => typeof value === 'number' || typeof value === 'string');
  const field = fc.constantFrom('a', 'b', 'c');
  const leafOf = (value, ...ops) => fc.record({ field, op: fc.constantFrom(...ops), value });
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3, withCrossShrink: true },
      fc.oneof(
        leafOf(scalar, 'eq', 'ne', 'contains'),
        leafOf(ordered, 'gt', 'gte', 'lt', 'lte'),
        leafOf(fc.array(scalar, { minLength: 1, maxLength: 3 }), 'in'),
        leafOf(fc.constantFrom('a', '1'), 'startsWith'),
        leafOf(fc.boolean(), 'exists'),
      ),
      fc.record({ not: tie('condition') }),
      ...['all', 'any'].map((name) =>
        fc.record({ [name]: fc.array(tie('condition'), { minLength: 1, maxLength: 3 }) }),
      ),
    ),
  }));

  /** The manual's rules, on plain values. */
  function holds({ all, any, not, field: name, op, value }, row) {
    if (not) return !holds(not, row);
    if (all ?? any) return (all ?? any)[all ? 'every' : 'some']((part) => holds(part, row));
    const found = row[name];
    const alike = typeof found === typeof value;
    return {
      eq: () => found === value,
      ne: () => found !== value,
      gt: () => alike && found > value,
      gte: () => alike && found >= value,
      lt: () => alike && found < value,
      lte: () => alike && found <= value,
      in: () => value.includes(found),
      contains: () => (Array.isArray(found) || (alike && typeof found === 'string')) && found.includes(value),
      startsWith: () => alike && found.startsWith(value),
      exists: () => (found !== undefined) === value,
    }[op]();
  }

  test('agree with a plain reading of the rules, however numbers and letters are spelled', () => {
    const rows = fc.dictionary(field, fc.oneof(scalar, fc.array(scalar, { maxLength: 3 })));
    fc.assert(
      fc.property(condition, rows, fc.constantFrom('', '.0', 'e0', '.00E+0'), (given, row, suffix) => {
        const respelled = JSON.stringify(row)
          .replace(/\d(?!")/g, `$&${suffix}`)
          .replaceAll('é', '\\u00e9');
        expect(judge(stored(JSON.stringify(given)), Json.fromText(respelled))).toBe(holds(given, row));
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  test('anything else is refused with a 422, or can be judged', () => {
    const names = fc.constantFrom('field', 'op', 'value', 'all', 'any', 'not');
    const anything = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      condition,
      fc.constantFrom('eq', 'in', 'exists', 'id'),
    );
    fc.assert(
      fc.property(condition, fc.dictionary(names, anything, { maxKeys: 2 }), (given, changes) => {
        let text;
        try {
          text = stored(JSON.stringify({ ...given, ...changes }));
        } catch (error) {
          return void expect(error.status).toBe(422);
        }
        expect(typeof judge(text, data)).toBe('boolean');
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});

test.each([
  ['2026-11-01T01:10:00-05:00', 'gt', '2026-11-01T01:50:00-04:00'],
  ['2026-11-01T10:00:00.5Z', 'gt', '2026-11-01T10:00:00Z'],
  ['2026-11-01T10:00:00.000000002Z', 'gt', '2026-11-01T11:00:00.000000001+01'],
  ['2026-11-01 12:00:00 +0200', 'lte', '2026-11-01T10:00:00.000Z'],
  ['2026-11-01 12:00:00 +0200', 'gte', '2026-11-01 10:00 UTC'],
  ['Mon, 02 Nov 2026 00:00:00 +0000', 'gt', 'Sun, 01 Nov 2026 23:00:00 GMT'],
  // Unless both have a zone, they are text.
  ['2026-03-01T00:30:00+02:00', 'gte', '2026-03-01'],
  ['2026-13-01T00:00:00+05:00', 'gt', '2026-13-01T00:00:00+01:00'],
])('the time %s is %s %s', (time, op, value) => {
  expect(judge(leaf('at', op, `"${value}"`), Json.fromText(`{"at":"${time}"}`))).toBe(true);
});
