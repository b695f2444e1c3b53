import type { Attempted } from '@hookyard/contracts';

/** A success or a failure that counts in its webhook's health: an attempt, or a failure before any request. */
export type HealthSample = Pick<Attempted, 'delivery' | 'step' | 'at' | 'error' | 'detail' | 'exhausted'>;

export interface WebhookHealth {
  failing: boolean;
  failuresInARow: number;
}

/** Healthy endpoints also fail now and then, so a single failure does not count as failing. */
const FAILURES_TO_BE_FAILING = 3;

/** A webhook is failing after a few failures in a row, or once a delivery has used up its retry schedule. */
export function nextHealth(
  health: WebhookHealth,
  { error, exhausted }: Pick<HealthSample, 'error' | 'exhausted'>,
): WebhookHealth {
  if (error === null) return { failing: false, failuresInARow: 0 };
  const failuresInARow = health.failuresInARow + 1;
  return { failing: health.failing || exhausted || failuresInARow >= FAILURES_TO_BE_FAILING, failuresInARow };
}
