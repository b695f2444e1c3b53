import { CATALOGUE_LIMITS } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { SchemaChecker } from '@hookyard/schemas';
import { atOnce } from '@hookyard/turns';
import fc from 'fast-check';
import { inferSchema } from './infer-schema.js';
import { madeUpExample } from './made-up-example.js';

const schemaOf = (...texts) => atOnce(inferSchema(texts.map((text) => Json.fromText(text))));
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const text = (format) => ({ type: 'string', ...(format && { format }) });
const mapOfIntegers = { type: 'object', additionalProperties: { type: 'integer' } };

test.each([
  [['1', '12345678901234567890'], { type: 'integer' }],
  [['1', '19.0'], { type: 'number' }],
  [['"a"', 'null'], { type: ['string', 'null'] }],
  [['null'], {}],
  [['"2026-03-01T09:30:00.5+01:00"'], text('date-time')],
  [['"2026-03-01"'], text('date')],
  [['"2026-02-30"'], text()],
  [['"2026-03-01"', '"soon"'], text()],
  [['"zoe@example.com"'], text('email')],
  [['"https://example.com/a?b=%20#c"'], text('uri')],
  [['"3F2B8C1E-7A4D-4E6B-9C05-1D8E2F6A7B90"'], text('uuid')],
  [['[]'], { type: 'array' }],
  [['[]', '[1,true]'], { type: 'array', items: { type: ['integer', 'boolean'] } }],
  [['{"cus_9s6XKzkN":1}', '{"17":2,"2026-03-01":3}'], mapOfIntegers],
  [times(30, (n) => `{"${'k'.repeat(n + 1)}":1}`), mapOfIntegers],
  [
    ['{"address_line1":"a","sha256":null}', '{"address_line1":"b"}'],
    { type: 'object', properties: { address_line1: text(), sha256: {} }, required: ['address_line1'] },
  ],
])('%j gives %j', (samples, schema) => {
  expect(schemaOf(...samples)).toEqual(schema);
});

const wide = (depth) =>
  depth === 0 ? 1 : Object.fromEntries(times(30, (n) => [`field ${n} é`, wide(depth - 1)]));
const awkward = [
  ['{"a":1,"a":"twice","__proto__":{"x":1},"constructor":2}', '{}'],
  [JSON.stringify(wide(3))],
  [`${'['.repeat(60)}1${']'.repeat(60)}`],
  [`[${'1,'.repeat(250_000)}"last"]`],
  [`{"${'n'.repeat(200_000)}":1}`],
];
const formatted = fc.oneof(
  fc.webUrl({ withQueryParameters: true, withFragments: true }),
  fc.emailAddress(),
  fc.uuid(),
  fc.date(),
);
const random = fc.sample(
  fc.array(fc.oneof(fc.jsonValue({ maxDepth: 4 }), formatted), { minLength: 1, maxLength: 3 }),
  {
    seed: 17,
    numRuns: 150,
  },
);

test('every sample and the made-up example fit a proposal, which the catalogue has room for', async () => {
  const checker = new SchemaChecker();
  const asker = { account: 'a', owner: 'a test', signal: new AbortController().signal };
  try {
    for (const samples of [
      ...awkward,
      ...random.map((values) => values.map((value) => JSON.stringify(value))),
    ]) {
      const inferred = schemaOf(...samples);
      const schema = Json.fromText(JSON.stringify(inferred));
      expect(schema.bytes.length).toBeLessThan(CATALOGUE_LIMITS.schemaBytes);
      const cases = [...samples, JSON.stringify(madeUpExample(inferred))].map((data) => ({
        schema,
        data: Json.fromText(data),
      }));
      expect([schema.text, await checker.check(asker, cases)]).toEqual([schema.text, cases.map(() => [])]);
    }
  } finally {
    await checker.close();
  }
}, 60_000);
