import type { Outcome } from '../destinations/destination.js';

export interface RetryPolicy {
  /** Seconds from the end of each failed attempt to the start of the next. */
  delays: readonly number[];
  onReadTimeout: boolean;
  disablesOnGone: boolean;
  /** Whether the delivery goes on retrying after its schedule is used up, so that those behind it keep waiting. */
  keepsItsPlace: boolean;
}

export type NextStep =
  | { status: 'succeeded' }
  | { status: 'retrying'; at: number; exhausted: boolean }
  | { status: 'failed'; exhausted: boolean; disables: boolean };

const LONGEST_RETRY_AFTER_MS = 3_600_000;
/** Retries that have no end must not hammer the endpoint and fill the log, as they would after a delay of 0. */
const SHORTEST_ENDLESS_DELAY_SECONDS = 1;
/** Stands in for the last delay of an empty schedule. */
const DEFAULT_ENDLESS_DELAY_SECONDS = 60;

/** Decides what follows an attempt, given how many attempts failed before it. */
export function nextStep(
  { kind, retryAfterMs }: Pick<Outcome, 'kind' | 'retryAfterMs'>,
  earlierFailures: number,
  policy: RetryPolicy,
  now: number,
): NextStep {
  if (kind === 'delivered') return { status: 'succeeded' };
  if (kind === 'refused' || kind === 'gone' || (kind === 'unanswered' && !policy.onReadTimeout))
    return { status: 'failed', exhausted: false, disables: kind === 'gone' && policy.disablesOnGone };
  const exhausted = earlierFailures >= policy.delays.length;
  if (exhausted && !policy.keepsItsPlace) return { status: 'failed', exhausted, disables: false };
  const delay =
    policy.delays[earlierFailures] ??
    Math.max(policy.delays.at(-1) ?? DEFAULT_ENDLESS_DELAY_SECONDS, SHORTEST_ENDLESS_DELAY_SECONDS);
  return {
    status: 'retrying',
    exhausted,
    at: now + Math.ceil(Math.max(delay * 1000, Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS))),
  };
}
