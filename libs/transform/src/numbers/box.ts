import { compareNumbers } from '@hookyard/json';
import { TransformError } from '../expression/failure.js';

export function isUnsafe(value: number): boolean {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** Rounds a fraction to 15 digits, as a spreadsheet does. That hides the error of binary floating point in `1.1 * 3`. */
export function roundFraction(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

/** Whether a number that is only passed on could lose digits as a plain number, which counts as computed. */
export function needsBox(value: number): boolean {
  return isUnsafe(value) || roundFraction(value) !== value;
}

/**
 * Holds the text of a number that JavaScript would spell differently, or for which `needsBox` holds. Its fields are
 * private, so paths, wildcards and `$keys` find nothing in it.
 */
export class Box {
  readonly #text: string;
  readonly #value: number;

  constructor(text: string) {
    this.#text = text;
    // JSONata refuses to look at an infinity, even for its type.
    this.#value = Math.max(-Number.MAX_VALUE, Math.min(Number(text), Number.MAX_VALUE));
    Object.freeze(this);
  }

  get text(): string {
    return this.#text;
  }

  get value(): number {
    return this.#value;
  }

  /**
   * Whether using `value` in place of the text would lose digits. `6.02e23` is past 2^53 too, but loses none that were
   * written.
   */
  get losesDigits(): boolean {
    if (!isUnsafe(this.#value)) return false;
    return !/e/i.test(this.#text) || compareNumbers(String(this.#value), this.#text) !== 0;
  }

  /** JSONata's error messages quote values as JSON. */
  toJSON(): unknown {
    return this.losesDigits ? this.#text : this.#value;
  }
}

export type Numeric = number | Box;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || value instanceof Box;
}

/** Replaces a box, or each box in an array, with a plain number. An array keeps the flags that JSONata has put on it. */
function unbox(value: unknown, open: (box: Box) => number): unknown {
  if (value instanceof Box) return open(value);
  if (!Array.isArray(value)) return value;
  let copy: unknown[] | undefined;
  for (let at = 0; at < value.length; at++) {
    const opened = unbox(value[at], open);
    if (opened !== value[at]) (copy ??= Object.assign<unknown[], unknown[]>([], value))[at] = opened;
  }
  return copy ?? value;
}

/** Unboxes a value for uses in which rounding makes no difference: its type, its truth, or an index. */
export function approximate(value: unknown): unknown {
  return unbox(value, (box) => box.value);
}

export function cannotCompute(text: string): TransformError {
  const shown = text.length > 50 ? `${text.slice(0, 50)}…` : text;
  return new TransformError(`${shown} is past 2^53, so computing with it would lose digits`);
}

/** Unboxes a value for arithmetic, and throws if that would lose digits. */
export function computable(value: unknown): unknown {
  return unbox(value, (box) => {
    if (box.losesDigits) throw cannotCompute(box.text);
    return box.value;
  });
}
