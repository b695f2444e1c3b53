import type { DeliveryError } from '@hookyard/contracts';

export interface AttemptSummary {
  error: DeliveryError | null;
  responseStatus: number | null;
  responseBody: string | null;
  retryAfter?: string;
}

export interface RetryPolicy {
  /** Seconds from the end of each failed attempt to the start of the next. */
  delays: readonly number[];
  onReadTimeout: boolean;
  disablesOnGone: boolean;
  /** Make answers 400 "Queue is full" while a scenario lags behind, and takes the same request later. */
  onQueueFull: boolean;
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

function isRetried(
  { error, responseStatus: status, responseBody }: AttemptSummary,
  policy: RetryPolicy,
): boolean {
  if (status === 400) return policy.onQueueFull && /queue is full/i.test(responseBody ?? '');
  if (status !== null) return status === 408 || status === 429 || (status >= 500 && status <= 599);
  return error === 'read_timeout' ? policy.onReadTimeout : error !== 'target_blocked';
}

/**
 * The wait in milliseconds that a Retry-After header asks for, in seconds or as an HTTP date. Any other value gives 0.
 */
function askedWait(retryAfter: string, now: number): number {
  const wait = /^\d+(\.\d+)?$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now;
  return Math.min(wait || 0, LONGEST_RETRY_AFTER_MS);
}

/** Decides what follows an attempt, given how many attempts failed before it. */
export function nextStep(
  attempt: AttemptSummary,
  earlierFailures: number,
  policy: RetryPolicy,
  now: number,
): NextStep {
  if (attempt.error === null) return { status: 'succeeded' };
  if (!isRetried(attempt, policy)) {
    return {
      status: 'failed',
      exhausted: false,
      disables: attempt.responseStatus === 410 && policy.disablesOnGone,
    };
  }
  const exhausted = earlierFailures >= policy.delays.length;
  if (exhausted && !policy.keepsItsPlace) return { status: 'failed', exhausted, disables: false };
  const delay =
    policy.delays[earlierFailures] ??
    Math.max(policy.delays.at(-1) ?? DEFAULT_ENDLESS_DELAY_SECONDS, SHORTEST_ENDLESS_DELAY_SECONDS);
  return {
    status: 'retrying',
    exhausted,
    at: now + Math.ceil(Math.max(delay * 1000, askedWait(attempt.retryAfter?.trim() ?? '', now))),
  };
}
