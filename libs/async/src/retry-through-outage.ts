import { Outage } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { pause } from './pause.js';

const LONGEST_PAUSE_MS = 2000;
const FAILURES_PER_WARNING = 15;

/** Does the work again for as long as Kafka or Postgres is away. It gives up only when the signal aborts. */
export async function retryThroughOutage<Result>(
  work: () => Promise<Result>,
  log: Logger,
  signal: AbortSignal,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage) || signal.aborted) throw error;
      if (failures % FAILURES_PER_WARNING === 0) log.warn(`${error.message}. Waiting for it.`);
      await pause(Math.min(100 * 2 ** failures, LONGEST_PAUSE_MS), signal);
    }
  }
}
