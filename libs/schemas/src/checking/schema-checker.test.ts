import { Json } from '@hookyard/json';
import { SchemaChecker } from './schema-checker.js';

const checker = new SchemaChecker();
afterAll(() => checker.close());

const json = (value: unknown): Json => Json.fromText(JSON.stringify(value));
const asker = (account = 'a') => ({ account, owner: 'type' });
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

async function faults(schema: unknown): Promise<string[]> {
  return [...new Set((await checker.faultsOf(asker(), json(schema))).map(({ pointer }) => pointer))];
}

async function departures(schema: unknown, data: unknown, account?: string): Promise<string[]> {
  const [found] = await checker.check(asker(account), [{ schema: json(schema), data: json(data) }]);
  return found.map(({ pointer, keyword }) => `${pointer} ${keyword}`);
}

test('says where data departs, in plain sentences', async () => {
  const schema = {
    required: ['id', 'constructor'],
    additionalProperties: false,
    properties: {
      'a/b': { type: ['string', 'null'] },
      state: { enum: ['paid', 1] },
      at: { format: 'date-time' },
      lines: { items: { $ref: '#/$defs/price' } },
    },
    $defs: { price: { multipleOf: 0.01 } },
  };
  const data = { 'a/b': 1, state: 'x', at: 'today', lines: [19.99, 0.001], more: 1 };
  const [found] = await checker.check(asker(), [{ schema: json(schema), data: json(data) }]);
  expect(found.map(({ pointer, detail }) => `${pointer}: ${detail}`)).toEqual([
    '/id: This field is required.',
    '/constructor: This field is required.',
    '/more: The schema does not allow this.',
    '/a~1b: Must be of the type string or null.',
    '/state: Must be one of: "paid", 1.',
    '/at: Must match format "date-time".',
    '/lines/1: Must be a multiple of 0.01.',
  ]);
});

test('reads each draft by its own rules', async () => {
  const tuple = [{ type: 'string' }];
  expect(await departures({ $schema: DRAFT_7, items: tuple }, [1])).toEqual(['/0 type']);
  expect(await departures({ prefixItems: tuple }, [1])).toEqual(['/0 type']);
  const $schema = 'https://json-schema.org/draft/2019-09/schema';
  expect(await departures({ $schema, unevaluatedProperties: false }, { a: 1 })).toEqual([
    '/a unevaluatedProperties',
  ]);
  expect(await faults({ items: tuple })).toEqual(['/items']);
  expect(await faults({ $schema: 'http://json-schema.org/draft-04/schema#' })).toEqual(['/$schema']);
});

test('takes what the standard allows', async () => {
  const wide = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`p${at}`, { type: 'string' }]));
  const schemas = [
    true,
    { id: 'x', 'x-note': 1, format: 'unheard-of', pattern: '^a\\-b$', const: { $ref: 'nowhere' } },
    { properties: { $ref: { type: 'string' }, next: { $ref: '#' } } },
    { $id: 'https://example.com/a', items: { $ref: 'b#top' }, $defs: { b: { $id: 'b', $anchor: 'top' } } },
    { $schema: DRAFT_7, items: { $ref: '#top' }, definitions: { b: { $id: '#top' } } },
    { properties: wide },
  ];
  for (const schema of schemas) expect(await checker.faultsOf(asker(), json(schema))).toEqual([]);
});

test('points at what is wrong with a schema, and follows no reference out of it', async () => {
  expect(await faults({ properties: { a: { type: 'text' } } })).toEqual(['/properties/a/type']);
  expect(await faults({ items: { pattern: '(' }, patternProperties: { '[': true } })).toEqual([
    '/patternProperties/[',
    '/items/pattern',
  ]);
  expect(await faults({ $id: 'urn:shop:other', type: 'string' })).toEqual([]);
  expect(await faults({ $defs: { a: { $ref: 'urn:shop:other' } }, not: { $ref: '#/$defs/b' } })).toEqual([
    '/$defs/a/$ref',
    '/not/$ref',
  ]);
  expect(await faults({ $async: true })).toEqual(['/$async']);
  expect(await faults({ $ref: '#' })).toEqual(['']);
});

test('a slow pattern is stopped, ends its series, and holds up no other account', async () => {
  const slow = { schema: json({ pattern: '^(a+)+$' }), data: json(`${'a'.repeat(60)}!`) };
  await Promise.all([departures({}, 1, 'slow'), departures({}, 1, 'quick')]);
  const order: string[] = [];
  const stopped = checker.check(asker('slow'), [slow, slow, slow]).finally(() => order.push('slow'));
  expect(await departures({ type: 'string' }, 1, 'quick')).toEqual([' type']);
  order.push('quick');
  expect(await stopped).toEqual([
    [{ pointer: '', keyword: 'too_costly', detail: expect.stringContaining('too long') }],
  ]);
  expect(order).toEqual(['quick', 'slow']);
});

test('references that multiply are refused when the schema is saved', async () => {
  const twice = (at: number) => ({ allOf: [0, 1].map(() => ({ $ref: `#/$defs/d${at + 1}` })) });
  const $defs = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`d${at}`, twice(at)]));
  const schema = json({ $ref: '#/$defs/d0', $defs: { ...$defs, d60: { minLength: 1 } } });
  expect((await checker.faultsOf(asker(), schema)).map(({ keyword }) => keyword)).toEqual(['too_costly']);
});
