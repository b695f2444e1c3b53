// Loaded into the program. It prints each stall of the event loop, as the time between two ticks of a quick timer.
import { isMainThread } from 'node:worker_threads';

const [TICK_MS, NOTICED_MS] = [5, 20];

let last = performance.now();
if (isMainThread) {
  setInterval(() => {
    const stall = performance.now() - last - TICK_MS;
    if (stall > NOTICED_MS) console.error(`stalled ${Math.round(stall)} ms`);
    last = performance.now();
  }, TICK_MS).unref();
}
