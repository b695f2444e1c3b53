import type { Attempted } from '@hookyard/contracts';

export interface EndpointHealth {
  failing: boolean;
  failuresInARow: number;
}

/** Healthy endpoints also fail now and then, so a single failure does not count as failing. */
const FAILURES_TO_BE_FAILING = 3;

/** A webhook is failing after a few failed attempts in a row, or once a delivery has used up its retry schedule. */
export function nextHealth(
  health: EndpointHealth,
  { error, exhausted }: Pick<Attempted, 'error' | 'exhausted'>,
): EndpointHealth {
  if (error === null) return { failing: false, failuresInARow: 0 };
  const failuresInARow = health.failuresInARow + 1;
  return { failing: health.failing || exhausted || failuresInARow >= FAILURES_TO_BE_FAILING, failuresInARow };
}
