import { compareNumbers } from '@hookyard/json';
import { TransformError } from '../expression/failure.js';
import { approximate, Box, cannotCompute, isNumeric, isUnsafe, type Numeric } from './box.js';
import { isContainer } from './values.js';

export function order(left: Numeric, right: Numeric): number {
  const [a, b] = [approximate(left) as number, approximate(right) as number];
  if (a !== b) return a < b ? -1 : a > b ? 1 : NaN;
  if (!isUnsafe(a)) return 0;
  if (left instanceof Box && right instanceof Box) return compareNumbers(left.text, right.text);
  throw new TransformError('a computed number past 2^53 may have been rounded, so it cannot be compared');
}

function same(left: unknown, right: unknown): boolean {
  return isNumeric(left) && isNumeric(right) ? order(left, right) === 0 : left === right;
}

export function equal(left: unknown, right: unknown): boolean {
  if (same(left, right)) return true;
  if (!isContainer(left) || !isContainer(right) || Array.isArray(left) !== Array.isArray(right)) return false;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((element, at) => equal(element, right[at]));
  }
  const names = Object.keys(left);
  if (names.length !== Object.keys(right).length) return false;
  return names.every((name) => Object.hasOwn(right, name) && equal(left[name], right[name]));
}

type Comparison = (left: unknown, right: unknown) => boolean | undefined;

function ordering(token: string, holds: (sign: number) => boolean): Comparison {
  return (value, value2) => {
    if (isNumeric(value) && isNumeric(value2)) return holds(order(value, value2));
    if (typeof value === 'string' && typeof value2 === 'string') {
      return holds(value === value2 ? 0 : value < value2 ? -1 : 1);
    }
    const ordered = [value, value2].every(
      (side) => side === undefined || typeof side === 'string' || isNumeric(side),
    );
    if (ordered && (value === undefined || value2 === undefined)) return undefined;
    // JSONata fills in the message from the code.
    throw Object.assign(new Error(), { code: ordered ? 'T2009' : 'T2010', token, value, value2 });
  };
}

/** JSONata's comparison operators, made exact. */
export const COMPARISONS = new Map<unknown, Comparison>([
  ['=', (left, right) => left !== undefined && right !== undefined && equal(left, right)],
  ['!=', (left, right) => left !== undefined && right !== undefined && !equal(left, right)],
  [
    'in',
    (left, right) =>
      left !== undefined && (Array.isArray(right) ? right : [right]).some((one) => same(left, one)),
  ],
  ['<', ordering('<', (sign) => sign < 0)],
  ['<=', ordering('<=', (sign) => sign <= 0)],
  ['>', ordering('>', (sign) => sign > 0)],
  ['>=', ordering('>=', (sign) => sign >= 0)],
]);

/**
 * The difference between a boxed number and its nearest double. JSONata's order-by compares only doubles, so this
 * breaks its ties.
 */
export function roundingError(value: unknown): number {
  if (!(value instanceof Box) || !value.losesDigits) return 0;
  const digits = /^(-?\d+)(?:\.0+)?$/.exec(value.text)?.[1];
  const error = digits === undefined ? Infinity : Number(BigInt(digits) - BigInt(value.value));
  if (isUnsafe(error)) throw cannotCompute(value.text);
  return error;
}
