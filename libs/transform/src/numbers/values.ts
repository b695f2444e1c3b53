import { randomUUID } from 'node:crypto';
import { Box, roundFraction } from './box.js';

/** JSONata's own functions are objects with one of these set to true. */
export const FUNCTION_MARKS = ['_jsonata_function', '_jsonata_lambda'];

export function isFunction(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'function';
  return FUNCTION_MARKS.some((mark) => (value as Record<string, unknown>)[mark] === true);
}

export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(value instanceof Box) && !isFunction(value);
}

/** JSONata wraps an input that is an array in a second array, which this removes. */
function unwrap(value: unknown): unknown {
  return Array.isArray(value) && 'outerWrapper' in value ? value[0] : value;
}

function copy(value: unknown, leaf: (value: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((element) => copy(element, leaf));
  if (!isContainer(value)) return leaf(value);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member, leaf)]));
}

/** JSONata's `$clone` goes through text, which rounds every number to 15 digits. */
export function clone(value: unknown): unknown {
  return copy(unwrap(value), (leaf) => (isFunction(leaf) ? '' : leaf));
}

const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}([^"]+)"`, 'g');

/** JSONata's `$string`, except that a number past 2^53 keeps its digits. */
export function toText(value: unknown, indented?: unknown): unknown {
  if (value === undefined || typeof value === 'string') return value;
  if (isFunction(value)) return '';
  const rounded = copy(unwrap(value), (leaf) => {
    if (leaf instanceof Box && leaf.losesDigits) return MARK + leaf.text;
    const plain = leaf instanceof Box ? leaf.value : leaf;
    if (typeof plain !== 'number') return isFunction(plain) ? '' : plain;
    if (!Number.isFinite(plain)) throw Object.assign(new Error(), { code: 'D3001' });
    return roundFraction(plain);
  });
  return JSON.stringify(rounded, null, indented ? 2 : 0).replace(MARKED, '$1');
}
