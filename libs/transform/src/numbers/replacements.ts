import { TransformError } from '../expression/failure.js';
import { NO_EVAL } from '../expression/parse.js';
import {
  approximate,
  Box,
  cannotCompute,
  computable,
  isNumeric,
  isUnsafe,
  needsBox,
  type Numeric,
} from './box.js';
import { equal, order } from './compare.js';
import { clone, isContainer, toText } from './values.js';

interface Focus {
  createSequence(): unknown[];
}

/** Either a JavaScript function or one of JSONata's lambdas. */
interface Callback {
  arity?: number;
  length?: number;
  arguments: unknown[];
  apply(focus: Focus, args: unknown[]): unknown;
}

export type Implementation = (this: Focus, ...args: unknown[]) => unknown;
type Replacement = (args: unknown[], original: (...args: unknown[]) => unknown, focus: Focus) => unknown;

const computing: Replacement = (args, original) => original(...args.map(computable));
const approximating: Replacement = (args, original) => original(...args.map(approximate));

/** Wraps a function that takes a predicate, so that a box which the predicate returns is read as a number. */
const withPredicate: Replacement = ([values, given], original, focus) => {
  if (given === undefined) return original(values);
  const callback = given as Callback;
  const predicate = async (...args: unknown[]): Promise<unknown> =>
    approximate(await callback.apply(focus, args));
  return original(
    values,
    Object.assign(predicate, { arity: callback.arity ?? callback.length ?? callback.arguments.length }),
  );
};

const sort: Replacement = ([values, callback], original, focus) => {
  if (callback !== undefined || !Array.isArray(values) || !values.every(isNumeric)) {
    return withPredicate([values, callback], original, focus);
  }
  return original(values, (left: Numeric, right: Numeric) => order(left, right) > 0);
};

function extreme(sign: number): Replacement {
  return ([values], original) => {
    // A partial application skips the signature, so anything may arrive.
    if (!Array.isArray(values) || values.length === 0 || !values.every(isNumeric)) return original(values);
    return values.reduce((best, value) => (order(value, best) === sign ? value : best));
  };
}

const distinct: Replacement = ([values], _original, focus) => {
  if (!Array.isArray(values) || values.length <= 1) return values;
  const results = 'sequence' in values ? focus.createSequence() : [];
  const seen = new Map<unknown, unknown[]>();
  for (const value of values as unknown[]) {
    const key = isContainer(value) ? seen : approximate(value);
    const similar = seen.get(key) ?? [];
    if (similar.some((other) => equal(value, other))) continue;
    similar.push(value);
    seen.set(key, similar);
    results.push(value);
  }
  return results;
};

const spread: Replacement = ([value], original, focus) => {
  if (!Array.isArray(value)) return value instanceof Box ? value : original(value);
  const parts = value.flatMap((element) => spread([element], original, focus));
  return parts.length === 0 ? undefined : parts;
};

const number: Replacement = ([value], original) => {
  if (value instanceof Box) return value;
  const result = original(value) as number;
  if (typeof value !== 'string' || !needsBox(result)) return result;
  return new Box(/^0[box]/i.test(value) ? String(BigInt(value)) : value.replace(/^(-?)0+(?=\d)/, '$1'));
};

const parseInteger: Replacement = (args, original) => {
  const result = original(...args) as number;
  if (isUnsafe(result)) throw cannotCompute(args[0] as string);
  return result;
};

function each(names: string, replacement: Replacement): Record<string, Replacement> {
  return Object.fromEntries(names.split(' ').map((name) => [name, replacement]));
}

export const REPLACEMENTS: Partial<Record<string, Replacement>> = {
  ...each('sum average floor ceil round abs sqrt power', computing),
  ...each('formatNumber formatBase formatInteger fromMillis substring pad match replace split', computing),
  ...each('boolean not type', approximating),
  ...each('filter single sift', withPredicate),
  max: extreme(1),
  min: extreme(-1),
  sort,
  distinct,
  spread,
  number,
  parseInteger,
  string: ([value, indented]) => toText(value, indented),
  clone: ([value]) => clone(value),
  eval: () => {
    throw new TransformError(NO_EVAL);
  },
};
