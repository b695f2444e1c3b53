import {
  type Attempted,
  deliveryAttempted,
  deliveryChanged,
  type DeliveryFacts,
  type Failure,
  labelOf,
  type OutgoingRecord,
  type WebhookState,
} from '@hookyard/contracts';
import type { Outcome } from '../http/sender.js';
import { iso, type Job } from '../queue/job.js';
import type { Settlement } from '../queue/settle.js';
import type { NextStep } from '../retry/next-step.js';

/** How a lease ended: what to publish, and then what to do with its row. It keeps no body. */
export interface Result {
  delivery: DeliveryFacts;
  ordered: boolean;
  records: OutgoingRecord[];
  settlement: Settlement;
}

export interface Attempt {
  webhook: WebhookState;
  url: string;
  at: number;
  durationMs: number;
  outcome: Outcome;
  next: NextStep;
}

function resultOf(
  job: Job,
  records: OutgoingRecord[],
  rest: Pick<Settlement, 'attempts' | 'tries' | 'dueAt'>,
): Result {
  const { delivery, step, orderKey } = job;
  return {
    delivery,
    ordered: orderKey !== null,
    records,
    settlement: { id: delivery.id, round: delivery.round, step, ...rest },
  };
}

export function attempted(job: Job, { webhook, url, at, durationMs, outcome, next }: Attempt): Result {
  const dueAt = next.status === 'retrying' ? iso(next.at) : null;
  const record = deliveryAttempted.encode({
    delivery: { ...job.delivery, label: labelOf(webhook) },
    step: job.step,
    number: job.attempts,
    at: iso(at),
    durationMs,
    url,
    responseStatus: outcome.responseStatus,
    responseBody: outcome.responseBody,
    error: outcome.error,
    detail: outcome.detail,
    status: next.status,
    nextAttemptAt: dueAt,
    exhausted: next.status === 'failed' && next.exhausted,
    disables: next.status === 'failed' && next.disables ? webhook.edition : null,
  });
  return resultOf(job, [record], { attempts: job.attempts, tries: job.tries + 1, dueAt });
}

/** No request could be made of it. */
export function failedUnsent(job: Job, failure: Failure, at: number): Result {
  const { delivery, step, attempts, tries } = job;
  const record = deliveryChanged.encode({
    delivery,
    step,
    at: iso(at),
    change: 'failed',
    status: 'failed',
    nextAttemptAt: null,
    ...failure,
  });
  return resultOf(job, [record], { attempts, tries, dueAt: null });
}

/** It was leased and then not sent, so it returns to its place and keeps its attempt's number for later. */
export function givenBack(job: Job): Result {
  return resultOf(job, [], { attempts: job.attempts - 1, tries: job.tries, dueAt: iso(job.dueAt) });
}

export function interruption({ delivery, step, attempts }: Job, at: string): Attempted {
  return {
    delivery,
    step,
    number: attempts,
    at,
    durationMs: null,
    url: null,
    responseStatus: null,
    responseBody: null,
    error: 'interrupted',
    detail: 'Hookyard was stopped during this attempt, so the endpoint may or may not have received it.',
    status: 'retrying',
    nextAttemptAt: iso(Date.now()),
    exhausted: false,
    disables: null,
  };
}
