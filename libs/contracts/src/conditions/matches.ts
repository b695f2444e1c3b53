import { compareNumbers, Json } from '@hookyard/json';
import type { Op } from './condition.js';
import { utcTextOf } from './utc-text.js';

export type Lookup = (field: string) => Json | undefined;
type Test = (lookup: Lookup) => boolean;

export interface Filter {
  /** The paths that it may look up. */
  fields: string[];
  passes: Test;
}

/** A JSON escape takes six bytes for what may be one, so equal strings differ in size by at most this factor. */
const MAX_ESCAPE_BYTES = 6;

/** Whether two values are equal in content. Types are never coerced, and numbers compare by exact value. */
export function jsonEqual(a: Json, b: Json): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === 'number') return compareNumbers(a.text, b.text) === 0;
  if (a.kind !== 'object' && a.kind !== 'array') {
    return a.bytes.length <= b.bytes.length * MAX_ESCAPE_BYTES && a.content === b.content;
  }
  // Walks the data, which may be large, only as far as it agrees with the condition's value.
  const wanted = new Map(b.members());
  let count = 0;
  for (const [name, value] of a.members()) {
    const other = wanted.get(name);
    if (!other || !jsonEqual(value, other)) return false;
    count++;
  }
  return count === wanted.size;
}

/** Compares two numbers or two texts. Values of different kinds give NaN, which makes every comparison false. */
function order(a: Json, b: Json): number {
  if (a.kind !== b.kind) return NaN;
  if (a.kind === 'number') return compareNumbers(a.text, b.text);
  const [timeA, timeB] = [utcTextOf(a.content), utcTextOf(b.content)];
  const [left, right] = timeA && timeB ? [timeA, timeB] : [a.content, b.content];
  return Number(left > right) - Number(left < right);
}

function contains(found: Json, value: Json): boolean {
  if (found.kind === 'string') return value.kind === 'string' && found.content.includes(value.content);
  for (const element of found.elements()) if (jsonEqual(element, value)) return true;
  return false;
}

const TRUE = Json.fromText('true');

const COMPARISONS: Record<Exclude<Op, 'ne' | 'exists'>, (found: Json, value: Json) => boolean> = {
  eq: jsonEqual,
  gt: (found, value) => order(found, value) > 0,
  gte: (found, value) => order(found, value) >= 0,
  lt: (found, value) => order(found, value) < 0,
  lte: (found, value) => order(found, value) <= 0,
  in: (found, values) => [...values.elements()].some((value) => jsonEqual(found, value)),
  contains,
  startsWith: (found, value) => found.kind === 'string' && found.content.startsWith(value.content),
};

function compile(condition: Json, fields: string[]): Test {
  const parts = new Map(condition.members());
  const [all, any, not, value = TRUE] = ['all', 'any', 'not', 'value'].map((name) => parts.get(name));
  const tests = (not ? [not] : [...((all ?? any)?.elements() ?? [])]).map((part) => compile(part, fields));
  if (all) return (lookup) => tests.every((test) => test(lookup));
  if (any ?? not) return (lookup) => tests.some((test) => test(lookup)) === !not;
  const field = parts.get('field')?.content ?? '';
  fields.push(field);
  const op = parts.get('op')?.content as Op;
  if (op === 'exists') return (lookup) => String(lookup(field) !== undefined) === value.text;
  const compare = COMPARISONS[op === 'ne' ? 'eq' : op];
  return (lookup) => {
    const found = lookup(field);
    return (found !== undefined && compare(found, value)) !== (op === 'ne');
  };
}

/** The test for a condition as it is stored. Types are never coerced, and numbers compare by exact value. */
export function filterOf(conditionText: string): Filter {
  const fields: string[] = [];
  return { fields, passes: compile(Json.fromText(conditionText), fields) };
}
