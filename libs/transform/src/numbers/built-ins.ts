import jsonata from 'jsonata';
import type { Signature } from '../expression/tree.js';
import { type Implementation, REPLACEMENTS } from './replacements.js';
import { acceptingBoxes } from './signature.js';

export interface BuiltIn {
  implementation: Implementation;
  signature: Signature;
}

/** These never look at a number, but their signatures must not take a box for an object. */
const UNCHANGED = ['merge', 'each'];

function replace(original: Implementation, name: string): Implementation {
  const replacement = REPLACEMENTS[name];
  if (!replacement) return original;
  const implementation: Implementation = function (...args) {
    return replacement(args, (...changed) => original.apply(this, changed), this);
  };
  // JSONata reads a function's arity from its length, and its parameters from its source.
  return Object.defineProperties(implementation, {
    length: { value: original.length },
    toString: { value: () => original.toString() },
  });
}

/** The built-in functions that need to know about boxes, by name. */
export async function loadBuiltIns(): Promise<Map<string, BuiltIn>> {
  const builtIns = new Map<string, BuiltIn>();
  for (const name of [...Object.keys(REPLACEMENTS), ...UNCHANGED]) {
    const original = (await jsonata(`$${name}`).evaluate(null)) as BuiltIn;
    builtIns.set(name, {
      ...original,
      implementation: replace(original.implementation, name),
      signature: acceptingBoxes(original.signature),
    });
  }
  return builtIns;
}
