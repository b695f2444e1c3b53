import type { Filter } from './matches.js';

export class SlowFilter extends Error {}

/**
 * A filter's test, with time for a few readings of this many bytes in all. A hundred comparisons, each through a
 * long array, would hold every other event up. Past that time it throws a `SlowFilter`.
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
