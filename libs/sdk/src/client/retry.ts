import type { HookyardError } from './error.js';

const FIRST_WAIT_MS = 250;
const LONGEST_BACKOFF_MS = 8000;
const LONGEST_RETRY_AFTER_SECONDS = 60;

/** Whether the call may have taken effect, though it failed. */
export function mayHaveTakenEffect({ status, code }: HookyardError): boolean {
  return code === 'unreachable' || code === 'timeout' || [502, 503, 504].includes(status);
}

/** Milliseconds until the next attempt, or undefined if there must be none. */
export function retryWait(error: HookyardError, attempts: number, random: number): number | undefined {
  if (error.status !== 429 && !mayHaveTakenEffect(error)) return undefined;
  const asked = error.retryAfterSeconds ?? 0;
  if (asked > LONGEST_RETRY_AFTER_SECONDS) return undefined;
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** (attempts - 1), LONGEST_BACKOFF_MS);
  return Math.max(asked * 1000, backoff / 2) + (random * backoff) / 2;
}

export function wait(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);
  });
}
