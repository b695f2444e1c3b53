import fc from 'fast-check';
import jsonata from 'jsonata';
import type { Result } from '../protocol.js';
import { Interpreter } from './interpreter.js';

const interpreter = Interpreter.create();

async function run(expression: string, text: string): Promise<Result> {
  const limits = { inputBytes: text.length, maxOutputBytes: 10_000 };
  return (await interpreter).run({ expression, input: Buffer.from(text), bindings: [], ...limits });
}

const NUMBERS = '[9007199254740995,7.0,2.50,1e3,-0,0.30000000000000004,1e400]';
const INPUT = `{"n":${NUMBERS},"o":{"x":7.0},"big":9007199254740995,"next":9007199254740996,"s":"\\\\\\"7.0\\\\"}`;

test.each([
  ...['n', '$map(n, function($v) { $v })', '$distinct([n, n])', '$append([], n)', '$lookup($, "n")'],
  ...['$merge([$, {}]).n', '$sift($, function($v) { $v }).n', '($v := n; true ? $v : 0)', '{"a": n}.*'],
  ...['($ ~> |o|{"y": 1}|).n', 'n.**', 'n.function($v)<n:n>{ $v }($)', '$spread(n)', 'n.($ ?? 1)'],
])('%s keeps digits', async (expression) => {
  expect(await run(expression, INPUT)).toEqual({ text: NUMBERS });
});

test.each([
  ['$sort(n)', '[-0,0.30000000000000004,2.50,7.0,1e3,9007199254740995,1e400]'],
  ['[next, big]^($)', '[9007199254740995,9007199254740996]'],
  ['[big, next]^(>$)', '[9007199254740996,9007199254740995]'],
  [
    '[big = next, big < next, big in [next], [big] = [next], big = 9007199254740995]',
    '[false,true,false,false,true]',
  ],
  ['$distinct([big, next, big, o.x, 7])', '[9007199254740995,9007199254740996,7.0]'],
  ['[$max([big, next]), $min([next, big])]', '[9007199254740996,9007199254740995]'],
  [
    '[$string(big), "#" & big, <<{big}>>, $string([big, o.x])]',
    '["9007199254740995","#9007199254740995","9007199254740995","[9007199254740995,7]"]',
  ],
  [
    '[9007199254740993, -9007199254740993, $number("09007199254740993")]',
    '[9007199254740993,-9007199254740993,9007199254740993]',
  ],
  ['[$keys(o.x), o.x.*, o.x.text, o.x.value]', '[]'],
  ['6.02e23 / 2', '3.01e+23'],
  ['s', '"\\\\\\"7.0\\\\"'],
])('%s is exact', async (expression, text) => {
  expect(await run(expression, INPUT)).toEqual({ text });
});

test.each([
  ['1.10 * 3', '3.3'],
  ['{"a": [0.1 + 0.2, $sum([0.1, 0.2]), $average([0.1, 0.2])]}', '{"a":[0.3,0.3,0.15]}'],
  ['[1 / 3, 1 / 3 * 3, -2e-9 / 3]', '[0.333333333333333,1,-6.66666666666667e-10]'],
  ['[n[5], n[5] * 1]', '[0.30000000000000004,0.3]'],
  [
    '[3.141592653589793, -3.141592653589793, 3.141592653589793 * 1]',
    '[3.141592653589793,-3.141592653589793,3.14159265358979]',
  ],
  ['$number("52.520006599999995")', '52.520006599999995'],
  ['9007199254740990 + 1', '9007199254740991'],
])('%s gives %s: only a computed fraction is rounded to 15 digits', async (expression, text) => {
  expect(await run(expression, INPUT)).toEqual({ text });
});

test.each([
  ['big + 1', ' at position 5: 9007199254740995 is past 2^53, so computing with it would lose digits'],
  ['$sum([big])', ' at position 5: 9007199254740995 is past 2^53, so computing with it would lose digits'],
  [
    '9007199254740993 * 1',
    ' at position 18: 9007199254740993 is past 2^53, so computing with it would lose digits',
  ],
  [
    'next = 9007199254740991 + 4',
    ' at position 6: a computed number past 2^53 may have been rounded, so it cannot be compared',
  ],
  ['{"f": $sum}', ': its result holds a function, which is not JSON'],
  ['[0 / 0]', ': its result holds NaN, which is not JSON. Look for a division by zero'],
  ['{"then": /a/}', ': an object has a function under the name "then"'],
  ['$error("a\\u0000b\\ud800")', ' at position 7: it raised the error "a b\ufffd"'],
  ['$error($pad("", 900, "x"))', ` at position 7: it raised the error "${'x'.repeat(400)}…"`],
])('%s fails with its cause', async (expression, cause) => {
  expect(await run(expression, INPUT)).toEqual({
    error: 'transform_failed',
    detail: `The transform failed${cause}.`,
  });
});

test.each(['$', '$merge([$])', '$ ~> |$|{}|', '$clone($)'])(
  '%s keeps __proto__ as data',
  async (expression) => {
    const text = '{"__proto__":{"a":1.0},"constructor":{"__proto__":2.0}}';
    expect(await run(expression, text)).toEqual({ text });
  },
);

const CORPUS = String.raw`
  a + b; a - b; a * b; a % 2; -a; [a..b]; a = b; a != b; a < b; a >= b; a in list; list = [a, b]; o = {"x": a}
  a and b; a or list; a ? 1 : 2; list ? 1 : 2; a ?: b; none ?? a; a & b; o & list; <<{a} {o}>>; a < "x"; a < none
  list[$ > 1]; list[$]; list[$$.a]; list[[$$.a, $$.b]]; list[0]; rows[x].y; rows[x = $$.a][]; rows^(x, >y)
  list^(>$); rows{$string(x): y}; rows{x: y}; rows#$i[x > $i].y; rows.x.%.y; *; **; a.*; a.b; $keys(a); $keys(list)
  $type(a); $type(list); $boolean(a); $not(list); $exists(a); $count(a); $string(a); $string($, true); a.$string()
  $sum(list); $sum(a); $max(list); $min(a); $average(list); $round(a, 1); $floor(a); $abs(a); a.$ceil(); $number(a)
  $power(a, 2); $formatNumber(a, "0.00"); $formatBase(a, 2); $substring("abcdef", a, b); $pad("x", a); $length(a)
  $sort(list); $sort(a); $sort(list, function($l, $r) { $l - $r }); $sort(list, function($l, $r) { $l }); $reverse(a)
  $distinct(list); $distinct(rows); $distinct(rows.x); $filter(list, function($v) { $v }); $filter(list, $boolean)
  $single(list, function($v) { $v }); $sift(o, function($v) { $v }); $sift(a, function($v) { 1 }); $merge(a)
  $merge(rows); $each(a, function($v) { $v }); $each(o, function($v, $k) { $k & $v }); $spread(list); $spread(rows)
  $spread([a]); $spread([o]); $spread(a); $zip(list, a); $map(list, $string); $map(list, $round); $join(list); $lookup(a, "x")
  $reduce(list, function($s, $v) { $s + $v }); $map(list, $power(?, 2)); list ~> $sum; a ~> ($abs ~> $string)
  function($v)<n:n>{ $v }(a); function($v)<o:o>{ $v }(a); function($v)<a<n>:n>{ $v }(list); $clone(a); $clone(o)
  function($v){ $filter($v, function($x, $i) { $x = $i }) }(list); $ ~> |rows|{"z": x + y}, "y"|; $ ~> |o|x|
  $ ~> |a|{"z": 1}|; $fromMillis(a); $split("a,b,c", ",", a); rows[x = 1 or y]; list[$ * 1]; $contains(a, "1")
`
  .split(/[;\n]/)
  .map((expression) => expression.trim())
  .filter(Boolean);

test('agrees with plain JSONata but for spelling and computed fractions', async () => {
  const plain = CORPUS.map((source) => [source, jsonata(source)] as const);
  const number = fc.constantFrom(
    '0',
    '-0',
    '0.0',
    '1',
    '1.0',
    '-1.00',
    '2',
    '2e0',
    '2.5',
    '2.50',
    '1E1',
    '0.10',
  );
  const value = fc.oneof(
    { weight: 8, arbitrary: number },
    fc.constantFrom('"1"', 'null', '[0.0]', '[[1.0]]'),
  );
  const list = (of: fc.Arbitrary<string>) => fc.array(of, { maxLength: 4 }).map((all) => `[${all.join()}]`);
  const row = fc.tuple(number, value).map(([x, y]) => `{"x":${x},"y":${y}}`);
  const input = fc
    .tuple(value, value, list(value), list(row), number)
    .map(([a, b, all, rows, x]) => `{"a":${a},"b":${b},"list":${all},"rows":${rows},"o":{"x":${x}}}`);
  // None of the input's numbers has over 15 digits, so this rounds only computed ones.
  const to15Digits = (_, part) =>
    typeof part === 'number' && part % 1 !== 0 ? Number(part.toPrecision(15)) : part;
  const property = fc.asyncProperty(input, async (text) => {
    for (const [source, expression] of plain) {
      const expected = await expression.evaluate(JSON.parse(text)).then(
        (value) => JSON.stringify(value, to15Digits),
        () => 'failure',
      );
      const result = await run(source, text);
      const actual =
        'text' in result
          ? JSON.stringify(JSON.parse(result.text))
          : 'error' in result
            ? 'failure'
            : undefined;
      if (actual !== expected) expect({ source, result: actual }).toEqual({ source, result: expected });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
