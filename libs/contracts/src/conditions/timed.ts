import type { Filter } from './matches.js';

export class SlowFilter extends Error {}

/**
 * Wraps a filter's test so that it throws a `SlowFilter` once all its calls together pass a time limit, which grows
 * with the size of the data. A hundred comparisons that each scan a long array would hold every other event up.
 */
export function timed({ passes }: Filter, bytes: number): Filter['passes'] {
  const limitMs = Math.min(250 + (bytes / 2 ** 20) * 400, 3000);
  let spent = 0;
  return (lookup) => {
    const start = performance.now();
    const passed = passes((field) => {
      if (spent + performance.now() - start <= limitMs) return lookup(field);
      throw new SlowFilter(
        `The filter took over ${Math.round(limitMs)} ms on this event. Make it compare less.`,
      );
    });
    spent += performance.now() - start;
    return passed;
  };
}
