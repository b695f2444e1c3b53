import { Outage, SystemFault } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { pause } from './pause.js';

const MAX_PAUSE_MS = 2000;
const FAILURES_PER_LOG_LINE = 15;

/**
 * Repeats the work for as long as it fails with a `SystemFault`, or until the signal aborts. An outage is logged as a
 * warning once it has lasted for `quietMs`. A SQL mistake is logged as an error, because it lasts until someone mends it.
 */
export async function retryThroughOutage<Result>(
  work: () => Promise<Result>,
  log: Logger,
  signal: AbortSignal,
  quietMs = 0,
): Promise<Result> {
  let loggedKind: string | undefined;
  const quietUntil = Date.now() + quietMs;
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SystemFault) || signal.aborted) throw error;
      const isDue = failures % FAILURES_PER_LOG_LINE === 0 || error.name !== loggedKind;
      if (isDue && Date.now() >= quietUntil) {
        if (error instanceof Outage) log.warn(`${error.message}. Waiting for it.`);
        else log.error({ err: error }, 'A SQL statement failed. Its work waits until the cause is mended.');
        loggedKind = error.name;
      }
      await pause(Math.min(100 * 2 ** failures, MAX_PAUSE_MS), signal);
    }
  }
}
