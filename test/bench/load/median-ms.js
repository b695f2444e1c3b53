import { now } from './clock.js';
import { percentiles } from './percentiles.js';

/** The median time of a call that is made several times in a row. Every answer is checked, off the clock. */
export async function medianMs(calls, call, check) {
  const times = [];
  while (times.length < calls) {
    const start = now();
    const answer = await call();
    times.push(now() - start);
    check(answer);
  }
  return percentiles(times).p50Ms;
}
