import { type DeliveryError, isTest } from '@hookyard/contracts';
import type { Outcome } from '../destinations/destination.js';
import type { Verdict } from '../lanes/breaker.js';
import type { Job } from '../queue/job.js';
import { honouredWaitMs, isHopeless } from './next-step.js';

const UP: Verdict = { is: 'up' };
/** A destination that answers with one of these statuses or errors has read the request, so it is alive. */
const ABOUT_THE_BODY: (number | DeliveryError | null)[] = [
  400,
  409,
  413,
  422,
  'body_too_large',
  'body_refused',
];

/** Whether the delivery was waiting for a retry when another succeeded. If it fails again, the fault is likely its own. */
export function hasOutlastedSuccess({ failedAttempts, hurried = 0 }: Job): boolean {
  return failedAttempts > 0 && hurried > 0;
}

/** What the outcome of a job's attempt tells of its endpoint. */
export function verdictOf(job: Job, outcome: Outcome): Verdict | undefined {
  if (isTest(job.delivery)) return outcome.kind === 'delivered' ? { is: 'promising' } : undefined;
  if (outcome.kind === 'delivered') return UP;
  const failing = { is: 'failing', retryAfterMs: honouredWaitMs(outcome) } as const;
  if (hasOutlastedSuccess(job)) return { suggests: 'delivery', ...failing };
  const isAlive = ABOUT_THE_BODY.includes(outcome.responseStatus) || ABOUT_THE_BODY.includes(outcome.error);
  if (isAlive) return { suggests: 'life', ...failing };
  const mayBeOutage = job.failedAttempts === 0 && !isHopeless(outcome);
  return { suggests: mayBeOutage ? 'outage' : 'nothing', ...failing };
}
