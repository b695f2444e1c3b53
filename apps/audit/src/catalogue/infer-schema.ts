import type { Json, JsonKind } from '@hookyard/json';
import { sliceIsOver, type Work } from '@hookyard/turns';
import { looksLikeId } from './id-keys.js';
import { type Format, formatOf } from './text-formats.js';

export type SchemaType = JsonKind | 'integer';

/** The part of JSON Schema that a proposal uses. */
export interface Inferred {
  type?: SchemaType | SchemaType[];
  format?: Format;
  properties?: Record<string, Inferred>;
  required?: string[];
  additionalProperties?: Inferred;
  items?: Inferred;
}

/**
 * What is left to spend on one proposal: values held in memory, and bytes of schema. Past either, and past `MOST_DEPTH`, a
 * place is described less closely. It is never described by only some of its values, so every sample fits the result.
 */
interface Budget {
  values: number;
  bytes: number;
}

const MOST_DEPTH = 12;
/** About the most that one place adds to a schema, beside its name. */
const PLACE_BYTES = 100;
/** An object with more distinct keys than this is taken for a map, whatever they look like. */
const MOST_FIELDS = 500;
const TYPE_ORDER: SchemaType[] = ['object', 'array', 'string', 'integer', 'number', 'boolean', 'null'];

function typeOf(value: Json): SchemaType {
  return value.kind === 'number' && !/[.e]/i.test(value.text) ? 'integer' : value.kind;
}

function* sharedFormat(texts: Json[]): Work<Format | undefined> {
  const format = texts[0] && formatOf(texts[0].content);
  for (const text of format ? texts : []) {
    if (formatOf(text.content) !== format) return undefined;
    if (sliceIsOver()) yield;
  }
  return format;
}

/** Whether the keys are data: they all look like ids, or there are many that seldom come again. */
function isMap(fields: Map<string, Json[]>, objects: number): boolean {
  if (fields.size === 0 || fields.size > MOST_FIELDS) return fields.size > 0;
  if ([...fields.keys()].every(looksLikeId)) return true;
  const columns = [...fields.values()];
  const isOneKind = new Set(columns.map(([first]) => first?.kind)).size === 1;
  return fields.size >= 20 && isOneKind && columns.every(({ length }) => length <= objects / 5);
}

function* describeObjects(objects: Json[], depth: number, budget: Budget): Work<Inferred> {
  const fields = new Map<string, Json[]>();
  const everyValue: Json[] = [];
  for (const object of objects) {
    // If a name comes twice, its last value is used, as most JSON parsers do.
    const members = new Map<string, Json>();
    for (const [name, value] of object.members()) {
      if (--budget.values < 0) return {};
      members.set(name, value);
      if (sliceIsOver()) yield;
    }
    for (const [name, value] of members) {
      everyValue.push(value);
      if (fields.get(name)?.push(value) === undefined) fields.set(name, [value]);
      if (sliceIsOver()) yield;
    }
  }
  if (isMap(fields, objects.length))
    return { additionalProperties: yield* describeBelow(everyValue, depth, budget) };
  // The fields of this object are paid for before any of theirs, so that a large schema loses only its deepest parts.
  const kept = [...fields].filter(
    ([name]) => (budget.bytes -= PLACE_BYTES + 2 * Buffer.byteLength(JSON.stringify(name))) >= 0,
  );
  const properties: [string, Inferred][] = [];
  for (const [name, values] of kept) properties.push([name, yield* describe(values, depth + 1, budget)]);
  const required = kept.filter(([, values]) => values.length === objects.length).map(([name]) => name);
  return {
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(required.length > 0 && { required }),
  };
}

function* describeArrays(arrays: Json[], depth: number, budget: Budget): Work<Inferred> {
  const items: Json[] = [];
  for (const array of arrays) {
    for (const item of array.elements()) {
      if (--budget.values < 0) return {};
      items.push(item);
      if (sliceIsOver()) yield;
    }
  }
  return items.length > 0 ? { items: yield* describeBelow(items, depth, budget) } : {};
}

function describeBelow(values: Json[], depth: number, budget: Budget): Work<Inferred> {
  budget.bytes -= PLACE_BYTES;
  return describe(values, depth + 1, budget);
}

/** A schema for all the values that the samples have at one place. */
function* describe(values: Json[], depth: number, budget: Budget): Work<Inferred> {
  const byType = new Map<SchemaType, Json[]>();
  for (const value of values) {
    const type = typeOf(value);
    if (byType.get(type)?.push(value) === undefined) byType.set(type, [value]);
    if (sliceIsOver()) yield;
  }
  if (byType.has('number')) byType.delete('integer');
  const types = TYPE_ORDER.filter((type) => byType.has(type));
  // A field that has only been null is sure to be something else one day.
  if (types.every((type) => type === 'null')) return {};
  const format = yield* sharedFormat(byType.get('string') ?? []);
  const schema: Inferred = { type: types.length === 1 ? types[0] : types, ...(format && { format }) };
  if (depth >= MOST_DEPTH || budget.bytes < 0) return schema;
  return {
    ...schema,
    ...(yield* describeObjects(byType.get('object') ?? [], depth, budget)),
    ...(yield* describeArrays(byType.get('array') ?? [], depth, budget)),
  };
}

/** A JSON Schema that each sample fits. It allows other fields, since a product adds fields as it grows. */
export function inferSchema(samples: Json[]): Work<Inferred> {
  return describe(samples, 0, { values: 200_000, bytes: 100_000 });
}
