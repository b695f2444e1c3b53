import { Ajv, type Options } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';

const LATEST = 'json-schema.org/draft/2020-12/schema';
const DRAFTS = new Map([
  [LATEST, Ajv2020],
  ['json-schema.org/draft/2019-09/schema', Ajv2019],
  ['json-schema.org/draft-07/schema', Ajv],
]);

export type Draft = typeof Ajv;

/** The draft that a `$schema` names, however its scheme and its end are spelled. With none, it is the latest. */
export function draftOf(address: unknown = LATEST): Draft | undefined {
  return typeof address === 'string' ? DRAFTS.get(address.replace(/^https?:\/\/|#$/g, '')) : undefined;
}

/** Many schemas escape characters such as `-` and `_`, which JavaScript refuses in its Unicode mode. */
export function regExpOf(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    return new RegExp(pattern);
  }
}

function decimalOf(number: number): { digits: bigint; exponent: number } {
  const [mantissa = '', exponent] = number.toExponential().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** Ajv divides in binary, and so finds that 19.99 is no multiple of 0.01. */
function isMultiple(unit: number, number: number): boolean {
  if (!Number.isFinite(unit) || !Number.isFinite(number)) return false;
  const [a, b] = [decimalOf(number), decimalOf(unit)];
  const least = Math.min(a.exponent, b.exponent);
  return (
    (a.digits * 10n ** BigInt(a.exponent - least)) % (b.digits * 10n ** BigInt(b.exponent - least)) === 0n
  );
}

const OPTIONS: Options = {
  // The standard says to ignore unknown keywords and formats.
  strict: false,
  logger: false,
  validateSchema: false,
  ownProperties: true,
  inlineRefs: false,
  verbose: true,
  code: {
    optimize: false,
    regExp: Object.assign((pattern: string) => regExpOf(pattern), { code: 'regExpOf' }),
  },
};

/**
 * A compiler for one schema. Ajv remembers every `$id` that it has seen, so one that was shared would let a schema refer to
 * another account's. It has no `loadSchema`, and so can fetch nothing.
 */
export function newCompiler(Compiler: Draft, options: Options): Ajv {
  const ajv = new Compiler({ ...OPTIONS, ...options });
  formats.default(ajv, { keywords: false });
  // Ajv refuses `id`, which is an unknown keyword like any other in these drafts.
  ajv.removeKeyword('id').removeKeyword('multipleOf');
  return ajv.addKeyword({ keyword: 'multipleOf', type: 'number', errors: false, validate: isMultiple });
}
