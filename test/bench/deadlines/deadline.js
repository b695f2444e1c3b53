import { now } from '../load/clock.js';

/** A measured time or count, with the bound that it must stay under. */
export const deadline = (what, value, under, unit = ' ms') => ({ what, value, under, unit });

/** How many milliseconds some work takes. */
export async function timed(work) {
  const start = now();
  await work();
  return now() - start;
}
