import { webhookDefaults } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { takeTurns } from '@hookyard/turns';
import fc from 'fast-check';
import { render as rendering } from './render.js';

const render = (...given) => takeTurns('acme', rendering(...given));

const limits = {
  HOOKYARD_MAX_BODY_BYTES: 2000,
  HOOKYARD_MAX_FANOUT_BYTES: 4000,
  HOOKYARD_MAX_FANOUT_DELIVERIES: 3,
};
const rendered = async (trigger, data, most = limits) => {
  const webhook = { ...webhookDefaults, trigger, tableField: 'Items', placeholders: [] };
  const { parts } = await render({ event: {}, data: Json.fromText(data) }, webhook, {
    tableFields: ['Items', 'Taxes'],
    limits: most,
  });
  return parts.map(({ body, failure }) => failure?.error ?? body.text);
};

test.each([
  ['{}', '{}'],
  [
    '{"2":9007199254740995,"1":{"b":1e3,"a":[7.0,[null]]}}',
    '{"2":9007199254740995,"1.b":1e3,"1.a.0":7.0,"1.a.1.0":null}',
  ],
  ['{"a":[],"b":{"c":{}},"":{"":1}}', '{"a":[],"b.c":{},".":1}'],
  ['{"a":[1],"a.0":2}', 'duplicate_name'],
  ['{"a":1,"a":1}', 'duplicate_name'],
  [`{"${'k'.repeat(500)}":[1,2,3,4,5]}`, 'body_too_large'],
])('%.60s flattens to %s', async (data, body) => {
  expect(await rendered('document.processed.flattened', data)).toEqual([body]);
});

test('flattening keeps every leaf, in order', async () => {
  const leaves = (value) =>
    value && typeof value === 'object' && Object.keys(value).length > 0
      ? Object.values(value).flatMap(leaves)
      : [value];
  const roomy = { ...limits, HOOKYARD_MAX_BODY_BYTES: 1e6, HOOKYARD_MAX_FANOUT_BYTES: 1e6 };
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (value) => {
      const [body] = await rendered('document.processed.flattened', JSON.stringify({ value }), roomy);
      fc.pre(body !== 'duplicate_name');
      expect(JSON.stringify(Object.values(JSON.parse(body)))).toBe(JSON.stringify(leaves(value)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [
    '{"Items":[{"a":1.0,"n":{"x":[2]}},{}],"Taxes":[{}],"a":0,"list":[1]}',
    ['[{"a":0,"list":[1],"Items.a":1.0,"n":{"x":[2]}},{"a":0,"list":[1]}]'],
  ],
  ['{"Items":["x",null]}', ['[{"Items":"x"},{"Items":null}]']],
  ['{"a":1}', []],
  ['{"Items":[ ]}', []],
  ['{"Items":{"a":1}}', ['table_invalid']],
  ['{"a":1,"Items.a":2,"Items":[{"a":3}]}', ['duplicate_name']],
  ['{"Items":[{}],"Items":[{}]}', ['duplicate_name']],
])('the table of %s is %j', async (data, bodies) => {
  expect(await rendered('table.processed', data)).toEqual(bodies);
});

test('a table with more rows than the limit makes one failure, and no request', async () => {
  expect(await rendered('table.processed.flattened', '{"Items":[{"a":{"b":1}},{},{}]}')).toEqual([
    '{"a.b":1}',
    '{}',
    '{}',
  ]);
  expect(await rendered('table.processed.flattened', '{"Items":[{},{},{},{}]}')).toEqual([
    'too_many_deliveries',
  ]);
  expect(
    await rendered('table.processed.flattened', `{"a":"${'x'.repeat(1500)}","Items":[{},{},{}]}`),
  ).toEqual(['too_many_deliveries']);
});

test('an event whose data the log lacks fails with that cause, and is not sent as null', async () => {
  const webhook = { trigger: 'event', placeholders: [], filter: null, transform: null };
  const tools = { tableFields: [], limits };
  const { parts } = await render({ event: { type: 'order.paid' }, data: undefined }, webhook, tools);
  expect(parts.map(({ body, failure }) => [body, failure?.error])).toEqual([[null, 'data_lost']]);
});
