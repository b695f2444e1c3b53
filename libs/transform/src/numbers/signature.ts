import type { Signature } from '../expression/tree.js';
import { approximate, Box, isNumeric } from './box.js';

/** A signature that takes a box for a number, and hands the box on. */
export function acceptingBoxes(signature: Signature): Signature {
  const checksElements = /^[^:]*a</.test(signature.definition);
  const needsStandIn = (value: unknown): boolean =>
    value instanceof Box ||
    (checksElements && Array.isArray(value) && value.some((one) => one instanceof Box));
  return {
    definition: signature.definition,
    validate(args, context) {
      if (!(context instanceof Box) && !args.some(needsStandIn)) return signature.validate(args, context);
      const real = [...args, context];
      // Validation moves arguments and wraps them in arrays, so a number's stand-in is its place in `real`.
      const standIns = real.map((value, at) => {
        if (isNumeric(value)) return at;
        return at < args.length && needsStandIn(value) ? approximate(value) : value;
      });
      const restore = (value: unknown): unknown => {
        const at = standIns.indexOf(value);
        if (at >= 0) return real[at];
        return Array.isArray(value) ? value.map(restore) : value;
      };
      return signature.validate(standIns.slice(0, -1), standIns.at(-1)).map(restore);
    },
  };
}
