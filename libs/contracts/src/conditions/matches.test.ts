import { Json, readJson, toValue } from '@hookyard/json';
import { validate } from '../api/validate.js';
import { conditionText } from './condition.js';
import { filterOf } from './matches.js';

const data = Json.fromText(
  '{"id":9007199254740995,"total":7.0,"code":"7","none":null,"tags":["a",2.50],"to":{"name":"Zo\\u00eb","zip":1}}',
);
const stored = (text) => validate(conditionText, toValue(readJson(Buffer.from(text), 32)));
const leaf = (field, op, value = undefined) =>
  `{"field":"${field}","op":"${op}"${value === undefined ? '' : `,"value":${value}`}}`;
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
  const { fields, passes } = filterOf(stored(text));
  expect(passes((field) => data.pick(fields).get(field))).toBe(expected);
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
