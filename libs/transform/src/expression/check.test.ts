import { checkExpression } from './check.js';

test.each([
  '{"id": number, "sum": $sum(Items.total)}',
  'eval & "$eval"',
  'a ?? b ?? c',
  `1${'+1'.repeat(1000)}`,
])('accepts expression %#', (expression) => expect(checkExpression(expression)).resolves.toBeUndefined());

test.each([
  ['{"a": 1', ' at position 7: Expected "}" before end of expression'],
  ['', ' at position 0: Unexpected end of expression'],
  ['$eval("1")', ' at position 5: $eval is not allowed'],
  ['($e := $eval; $e("1"))', ' at position 12: $eval is not allowed'],
  ['a[$map(b, $eval)]', ' at position 15: $eval is not allowed'],
  ['a'.repeat(10_001), ': it has 10001 characters, and the limit is 10000'],
  ['['.repeat(10_000), ': it is nested too deeply'],
  [
    `${'('.repeat(40)}a${'??1)'.repeat(40)}`,
    ': it is too complex, so use variables in place of nested ?? and ?: operators',
  ],
])('refuses expression %#', async (expression, cause) => {
  expect(await checkExpression(expression)).toBe(`The expression is not valid${cause}.`);
});
