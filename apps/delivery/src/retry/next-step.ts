import type { DeliveryError } from '@hookyard/contracts';

export interface Verdict {
  error: DeliveryError | null;
  responseStatus: number | null;
  responseBody: string | null;
  retryAfter?: string;
}

export interface RetryPolicy {
  /** Seconds from the end of each try to the next. */
  delays: readonly number[];
  onReadTimeout: boolean;
  disablesOnGone: boolean;
  /** Make answers 400 "Queue is full" while a scenario lags behind, and takes the same request later. */
  onQueueFull: boolean;
}

export type NextStep =
  | { status: 'succeeded' }
  | { status: 'retrying'; at: number }
  | { status: 'failed'; exhausted: boolean; disables: boolean };

const LONGEST_RETRY_AFTER_MS = 3_600_000;

function isRetried({ error, responseStatus: status, responseBody }: Verdict, policy: RetryPolicy): boolean {
  if (status === 400) return policy.onQueueFull && /queue is full/i.test(responseBody ?? '');
  if (status !== null) return status === 408 || status === 429 || (status >= 500 && status <= 599);
  return error === 'read_timeout' ? policy.onReadTimeout : error !== 'target_blocked';
}

/** Retry-After is seconds or an HTTP date. Anything else asks for nothing. */
function askedWait(retryAfter: string, now: number): number {
  const wait = /^\d+(\.\d+)?$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now;
  return Math.min(wait || 0, LONGEST_RETRY_AFTER_MS);
}

/** What follows an attempt, given how many tries came before it. */
export function nextStep(verdict: Verdict, earlierTries: number, policy: RetryPolicy, now: number): NextStep {
  if (verdict.error === null) return { status: 'succeeded' };
  if (!isRetried(verdict, policy)) {
    return {
      status: 'failed',
      exhausted: false,
      disables: verdict.responseStatus === 410 && policy.disablesOnGone,
    };
  }
  const delay = policy.delays[earlierTries];
  if (delay === undefined) return { status: 'failed', exhausted: true, disables: false };
  return {
    status: 'retrying',
    at: now + Math.ceil(Math.max(delay * 1000, askedWait(verdict.retryAfter?.trim() ?? '', now))),
  };
}
