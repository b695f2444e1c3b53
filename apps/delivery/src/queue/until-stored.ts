import { setTimeout as sleep } from 'node:timers/promises';
import { NEVER, retryThroughOutage } from '@hookyard/async';
import type { Log } from '@hookyard/platform';

const AFTER_FAILURE_MS = 5000;

/** Repeats a write until it works, whatever its error. It is for facts that exist only in memory until then. */
export async function untilStored<Result>(write: () => Promise<Result>, log: Log): Promise<Result> {
  for (;;) {
    try {
      return await retryThroughOutage(write, log, NEVER);
    } catch (error) {
      log.error(
        { err: error },
        'Deliveries or their outcomes could not be stored. The write is tried again.',
      );
      await sleep(AFTER_FAILURE_MS);
    }
  }
}
