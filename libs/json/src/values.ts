import { atOnce, sliceIsOver, type Work } from '@hookyard/turns';
import { Json } from './json.js';
import { fitsNumber } from './numbers.js';
import { JsonError } from './scan.js';

function scalarOf(json: Json): unknown {
  if (json.kind === 'string') return json.content;
  return json.kind === 'number' && !fitsNumber(json.text) ? json : JSON.parse(json.text);
}

interface Building {
  count: number;
  maxValues: number;
  leftOut: Json | undefined;
}

function* build(json: Json, building: Building): Work<unknown> {
  if (++building.count > building.maxValues)
    throw new JsonError('too_large', `The JSON has more than the limit of ${building.maxValues} values.`);
  if (json.kind !== 'object' && json.kind !== 'array') return scalarOf(json);
  const members: [string, unknown][] = [];
  for (const [name, value] of json.members()) {
    if (sliceIsOver()) yield;
    if (value.bytes.byteOffset !== building.leftOut?.bytes.byteOffset)
      members.push([name, yield* build(value, building)]);
  }
  return json.kind === 'object' ? Object.fromEntries(members) : members.map(([, value]) => value);
}

/**
 * Like `JSON.parse`, but a number that would be rounded stays a `Json`. It throws once it has met too many values.
 * `leftOut` is a member of the same source, which is not built.
 */
export function buildValue(root: Json, maxValues = Infinity, leftOut?: Json): Work<unknown> {
  return build(root, { count: 0, maxValues, leftOut });
}

/** The same as `buildValue`, for JSON that is known to be small. */
export function toValue(json: Json): unknown {
  return json.kind === 'object' || json.kind === 'array' ? atOnce(buildValue(json)) : scalarOf(json);
}

/** Like `JSON.stringify`, but a `Json` inside the value is written as its source. */
export function stringify(value: unknown): string {
  if (value instanceof Json) return value.text;
  if (Array.isArray(value)) return `[${value.map(stringify).join(',')}]`;
  if (typeof value !== 'object' || value === null || value instanceof Date)
    return JSON.stringify(value ?? null);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${stringify(member)}`).join(',')}}`;
}
