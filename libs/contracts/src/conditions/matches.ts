import { canonicalNumber, compareNumbers, Json } from '@hookyard/json';
import { searchText, sliceIsOver, type Work } from '@hookyard/turns';
import type { Op } from './condition.js';
import { utcTextOf } from './utc-text.js';

/** The values of a condition's fields. A field that is missing from the data has none. */
export type Found = ReadonlyMap<string, Json>;

export interface Comparison {
  field: string;
  op: Op;
  value: Json;
}

/** A condition with its values as they were spelled. */
export type ConditionTree =
  Comparison | { all: ConditionTree[] } | { any: ConditionTree[] } | { not: ConditionTree };

export interface Filter {
  tree: ConditionTree;
  /** The paths that it looks at. */
  fields: string[];
  passes: (found: Found) => Work<boolean>;
}

/** A JSON escape takes six bytes for what may be one, so equal strings differ in size by at most this factor. */
const MAX_ESCAPE_BYTES = 6;
const TRUE = Json.fromText('true');

export function hasParts({ kind }: Json): boolean {
  return kind === 'object' || kind === 'array';
}

/** A text that is the same for values that are equal and have no parts, such as 7 and 7.0. Types are never coerced. */
export function scalarKey(value: Json): string {
  return `${value.kind} ${value.kind === 'number' ? canonicalNumber(value.text) : value.content}`;
}

function scalarsEqual(a: Json, b: Json): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === 'number') return compareNumbers(a.text, b.text) === 0;
  return a.bytes.length <= b.bytes.length * MAX_ESCAPE_BYTES && a.content === b.content;
}

/** Whether two values are equal in content. It walks `a`, which may be large, only as far as that agrees with `b`. */
export function* jsonEqual(a: Json, b: Json): Work<boolean> {
  if (a.kind !== b.kind || !hasParts(a)) return scalarsEqual(a, b);
  const wanted = new Map<string, Json>();
  for (const [name, value] of b.members()) {
    wanted.set(name, value);
    if (sliceIsOver()) yield;
  }
  let count = 0;
  for (const [name, value] of a.members()) {
    if (sliceIsOver()) yield;
    const other = wanted.get(name);
    if (!other || !(yield* jsonEqual(value, other))) return false;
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

function* contains(found: Json, value: Json): Work<boolean> {
  if (found.kind === 'string') {
    const text = value.content;
    const indexIn = (window: string): number => window.indexOf(text);
    return value.kind === 'string' && (yield* searchText(found.content, text.length, indexIn)) >= 0;
  }
  const isScalar = !hasParts(value);
  for (const element of found.elements()) {
    if (isScalar ? scalarsEqual(element, value) : yield* jsonEqual(element, value)) return true;
    if (sliceIsOver()) yield;
  }
  return false;
}

/** The lists of `in` comparisons, each read once however many rows it is compared with. */
const choices = new WeakMap<Json, { scalars: Set<string>; others: Json[] }>();

function* isAmong(found: Json, list: Json): Work<boolean> {
  let known = choices.get(list);
  if (!known) {
    const all = [...list.elements()];
    const scalars = new Set(all.filter((value) => !hasParts(value)).map(scalarKey));
    choices.set(list, (known = { scalars, others: all.filter(hasParts) }));
  }
  if (!hasParts(found)) return known.scalars.has(scalarKey(found));
  for (const value of known.others) if (yield* jsonEqual(found, value)) return true;
  return false;
}

function* compares({ op, value }: Comparison, found: Json | undefined): Work<boolean> {
  if (op === 'exists') return String(found !== undefined) === value.text;
  if (!found) return op === 'ne';
  switch (op) {
    case 'eq':
    case 'ne':
      return (yield* jsonEqual(found, value)) === (op === 'eq');
    case 'gt':
      return order(found, value) > 0;
    case 'gte':
      return order(found, value) >= 0;
    case 'lt':
      return order(found, value) < 0;
    case 'lte':
      return order(found, value) <= 0;
    case 'in':
      return yield* isAmong(found, value);
    case 'contains':
      return yield* contains(found, value);
    case 'startsWith':
      return found.kind === 'string' && found.content.startsWith(value.content);
  }
}

function* holds(tree: ConditionTree, found: Found): Work<boolean> {
  if (sliceIsOver()) yield;
  if ('field' in tree) return yield* compares(tree, found.get(tree.field));
  if ('not' in tree) return !(yield* holds(tree.not, found));
  const needsAll = 'all' in tree;
  for (const part of needsAll ? tree.all : tree.any)
    if ((yield* holds(part, found)) !== needsAll) return !needsAll;
  return needsAll;
}

function treeOf(condition: Json, fields: Set<string>): ConditionTree {
  const parts = new Map(condition.members());
  const [all, any, not, value = TRUE] = ['all', 'any', 'not', 'value'].map((name) => parts.get(name));
  const treesOf = (list: Json): ConditionTree[] =>
    Array.from(list.elements(), (part) => treeOf(part, fields));
  if (all) return { all: treesOf(all) };
  if (any) return { any: treesOf(any) };
  if (not) return { not: treeOf(not, fields) };
  const field = parts.get('field')?.content ?? '';
  fields.add(field);
  return { field, op: parts.get('op')?.content as Op, value };
}

/** The test for a condition as it is stored. Types are never coerced, and numbers compare by exact value. */
export function filterOf(conditionText: string): Filter {
  const fields = new Set<string>();
  const tree = treeOf(Json.fromText(conditionText), fields);
  return { tree, fields: [...fields], passes: (found) => holds(tree, found) };
}
