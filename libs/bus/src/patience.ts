import { setTimeout as sleep } from 'node:timers/promises';
import { Outage } from '@hookyard/contracts';
import type { Logger } from 'pino';

const LONGEST_PAUSE_MS = 2000;
const TRIES_PER_WARNING = 15;

/** Sleeps, and wakes early when the signal aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** Does the work again for as long as Kafka or Postgres is away. Gives up only when the signal aborts. */
export async function outlast<Result>(
  work: () => Promise<Result>,
  log: Logger,
  signal: AbortSignal,
): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage) || signal.aborted) throw error;
      if (tries % TRIES_PER_WARNING === 0) log.warn(`${error.message}. Waiting for it.`);
      await pause(Math.min(100 * 2 ** tries, LONGEST_PAUSE_MS), signal);
    }
  }
}

/** Turns any failure of a Kafka request, and silence past the deadline, into an `Outage`. */
export async function fromKafka<Result>(request: Promise<Result>, deadlineMs: number): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${deadlineMs / 1000} s`)), deadlineMs);
  });
  try {
    return await Promise.race([request, deadline]);
  } catch (error) {
    throw error instanceof Outage ? error : new Outage('Kafka', error);
  } finally {
    clearTimeout(timer);
  }
}
