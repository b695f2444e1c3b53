import { Json } from '@hookyard/json';
import { atOnce } from '@hookyard/turns';
import { embedSchema } from './embed-schema.js';

test.each([
  [
    'a pointer',
    '{"not": {"$ref":"#/$defs/a%20b"}, "$defs":{"a b":{"const":1.50}}}',
    '{"not":{"$ref":"#/at/$defs/a%20b"},"$defs":{"a b":{"const":1.50}}}',
  ],
  [
    'a schema with an address of its own',
    '{"$id":"urn:a","not":{"$ref":"urn:b"},"if":{"$id":"urn:b","not":{"$ref":"#/if"},"if":true}}',
    '{"not":{"$ref":"#/at/if"},"if":{"not":{"$ref":"#/at/if/if"},"if":true}}',
  ],
  ['a dynamic anchor', '{"$dynamicAnchor":"t","items":{"$dynamicRef":"#t"}}', '{"items":{"$ref":"#/at"}}'],
])('a reference to %s leads to the same place afterwards', (_, schema, embedded) => {
  expect(atOnce(embedSchema(Json.fromText(schema), '/at'))).toBe(embedded);
});

test('a field or a value that only looks like a keyword stays', () => {
  const schema = '{"properties":{"$id":true,"$ref":true},"const":{"$id":"x","$ref":"#"}}';
  expect(atOnce(embedSchema(Json.fromText(schema), '/at'))).toBe(schema);
});
