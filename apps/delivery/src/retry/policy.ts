import { isTest, recovers, RETRY_DELAYS, retryPolicyOf, type WebhookState } from '@hookyard/contracts';
import { orderKeyOf } from '../holding/order-keys.js';
import { isPolled } from '../polling/parked-rows.js';
import type { Job } from '../queue/job.js';
import type { RetryPolicy } from './next-step.js';

/** Jitter only adds to a delay, so that the schedule never ends sooner than the manual says. */
const MOST_JITTER = 0.1;

/** Whether the webhook's endpoint is probed while it fails, and its retries are hurried once it is back. */
export function isProbed(webhook: WebhookState | undefined): boolean {
  return webhook !== undefined && !isPolled(webhook) && retryPolicyOf(webhook) === 'standard';
}

/** `installationDelays` replace the policy's, unless the webhook has its own. `random` is from 0 to 1. */
export function policyOf(
  webhook: WebhookState,
  job: Job,
  installationDelays: number[] | undefined,
  random: number,
): RetryPolicy {
  const name = retryPolicyOf(webhook);
  const isStandard = name === 'standard';
  const isReal = !isTest(job.delivery);
  return {
    delays: isReal ? (webhook.retry?.delays ?? installationDelays ?? RETRY_DELAYS[name]) : [],
    jitter: isStandard ? random * MOST_JITTER : 0,
    onReadTimeout: webhook.retry?.onReadTimeout ?? isStandard,
    onRefusal: isStandard,
    disablesOnGone: isReal,
    keepsItsPlace: isReal && recovers(webhook) && orderKeyOf(job, webhook.ordered) !== null,
    // A resend starts the schedule again, and its row still has the time that the last round left there.
    scheduledAt: isStandard && job.failedAttempts > 0 ? (job.scheduledAt ?? null) : null,
  };
}
