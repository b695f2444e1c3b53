import type { Signature } from '../expression/tree.js';
import { approximate, Box, isNumeric } from './box.js';

/** Wraps a function's signature so that it accepts a box where it expects a number, and passes the box to the function. */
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
      // Validation moves arguments and wraps them in arrays, so each number is replaced by its index in `real`, and put
      // back afterwards.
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
