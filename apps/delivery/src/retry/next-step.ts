import type { Outcome } from '../destinations/destination.js';

export interface RetryPolicy {
  /** Seconds from the end of each failed attempt to the start of the next. */
  delays: readonly number[];
  /** A delay grows by this share of itself, so that deliveries which failed together do not come back together. */
  jitter: number;
  onReadTimeout: boolean;
  /** Whether a refusal, such as a 404, is retried. */
  onRefusal: boolean;
  disablesOnGone: boolean;
  /** Whether the delivery goes on retrying after its schedule is used up, so that those behind it keep waiting. */
  keepsItsPlace: boolean;
  /** When the schedule had this attempt, if it may have been made sooner, as a probe or because it was hurried. */
  scheduledAt: number | null;
}

export type NextStep =
  | { status: 'succeeded' }
  | {
      status: 'retrying';
      at: number;
      exhausted: boolean;
      /** The attempt was made ahead of the schedule, and uses up none of it. */
      wasEarly?: true;
      /** The endpoint asked to be left alone until this time. */
      notBefore?: number;
    }
  | { status: 'failed'; exhausted: boolean; disables: boolean };

type Result = Pick<Outcome, 'kind' | 'retryAfterMs' | 'error' | 'responseStatus'>;

const LONGEST_RETRY_AFTER_MS = 3_600_000;
/** Retries that have no end must not hammer the endpoint and fill the log, as they would after a delay of 0. */
const SHORTEST_ENDLESS_DELAY_SECONDS = 1;
/** Stands in for the last delay of an empty schedule. */
const DEFAULT_ENDLESS_DELAY_SECONDS = 60;

/** How much of the wait that the endpoint asked for it gets. */
export function honouredWaitMs({ retryAfterMs }: Result): number {
  return Math.ceil(Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS));
}

/** Whether no policy retries this failure. A 410 is only `refused` where it may be about one record's address. */
export function isHopeless({ kind, error, responseStatus }: Result): boolean {
  return kind === 'gone' || responseStatus === 410 || error === 'target_blocked';
}

function isRetried(result: Result, { onRefusal, onReadTimeout }: RetryPolicy): boolean {
  if (isHopeless(result)) return false;
  if (result.kind === 'refused') return onRefusal;
  return result.kind !== 'unanswered' || onReadTimeout;
}

/** Decides what follows an attempt, given how many attempts of the schedule failed before it. */
export function nextStep(
  result: Result,
  earlierFailures: number,
  policy: RetryPolicy,
  now: number,
): NextStep {
  if (result.kind === 'delivered') return { status: 'succeeded' };
  if (!isRetried(result, policy))
    return { status: 'failed', exhausted: false, disables: result.kind === 'gone' && policy.disablesOnGone };
  const notBefore = now + honouredWaitMs(result);
  const asked = notBefore > now ? { notBefore } : {};
  if (policy.scheduledAt !== null && policy.scheduledAt > now) {
    const at = Math.max(policy.scheduledAt, notBefore);
    return { status: 'retrying', exhausted: false, at, wasEarly: true, ...asked };
  }
  const exhausted = earlierFailures >= policy.delays.length;
  if (exhausted && !policy.keepsItsPlace) return { status: 'failed', exhausted, disables: false };
  const delay =
    policy.delays[earlierFailures] ??
    Math.max(policy.delays.at(-1) ?? DEFAULT_ENDLESS_DELAY_SECONDS, SHORTEST_ENDLESS_DELAY_SECONDS);
  const at = Math.max(now + Math.ceil(delay * 1000 * (1 + policy.jitter)), notBefore);
  return { status: 'retrying', exhausted, at, ...asked };
}
