// Makes src/generated from openapi.json: the API's types, and where each answer holds exact values.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';

const document = JSON.parse(readFileSync(new URL('../openapi.json', import.meta.url), 'utf8'));
const folder = new URL('../src/generated/', import.meta.url);

// A flow's link is called by other services and takes no API key, so the client has no method for it.
delete document.paths['/hooks/{token}'];

const isNullable = (schema) => schema.anyOf?.some(({ type }) => type === 'null') ?? false;

/** Returns a tree of the member names that lead to exact values. The name `*` stands for an array's elements. */
function exactIn(schema, followed = []) {
  if (!schema) return undefined;
  if (schema['x-exact']) return isNullable(schema) ? 'exact or null' : 'exact';
  const { $ref, properties, items, anyOf = [], oneOf = [], allOf = [] } = schema;
  if ($ref && followed.includes($ref)) return undefined;
  if ($ref) return exactIn(document.components.schemas[$ref.split('/').at(-1)], [...followed, $ref]);
  const own = Object.entries({ ...properties, '*': items }).map(([name, part]) => [
    name,
    exactIn(part, followed),
  ]);
  const joined = [...anyOf, ...oneOf, ...allOf].flatMap((part) =>
    Object.entries(exactIn(part, followed) ?? {}),
  );
  const found = [...own, ...joined].filter(([, tree]) => tree);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

const exactPaths = {};
for (const [path, methods] of Object.entries(document.paths)) {
  for (const [method, { responses }] of Object.entries(methods)) {
    const [, answer] = Object.entries(responses).find(([status]) => status.startsWith('2'));
    exactPaths[`${method} ${path}`] = exactIn(answer.content?.['application/json']?.schema);
  }
}

/** openapi-typescript passes an array's items to `transform` only if they have a type, so exact values get one. */
function withTypes(_, value) {
  return value?.['x-exact'] ? { type: 'string', ...value } : value;
}

function transform(schema) {
  if (!schema['x-exact']) return undefined;
  return ts.factory.createTypeReferenceNode(isNullable(schema) ? 'ExactJson | null' : 'ExactJson');
}

function write(name, text) {
  writeFileSync(new URL(name, folder), `/* eslint-disable */\n// Made by scripts/make-types.js.\n${text}`);
}

mkdirSync(folder, { recursive: true });
write(
  'api.ts',
  `import type { ExactJson } from '../client/exact-json.js';
${astToString(await openapiTS(JSON.parse(JSON.stringify(document, withTypes)), { transform, defaultNonNullable: false, silent: true }))}`,
);
write(
  'exact-paths.ts',
  `import type { ExactPaths } from '../client/read-exact.js';
export const exactPaths: Partial<Record<string, ExactPaths>> = ${JSON.stringify(exactPaths, null, 2)};\n`,
);
