import {
  type Attempted,
  deliveryAttempted,
  deliveryChanged,
  type DeliveryFacts,
  type Failure,
  isTest,
  labelOf,
  type OutgoingRecord,
  type WebhookState,
} from '@hookyard/contracts';
import type { Outcome } from '../http/sender.js';
import { iso, type Job } from '../queue/job.js';
import type { Settlement } from '../queue/settle.js';
import type { NextStep } from '../retry/next-step.js';
import { exportFailedRecords } from './export-failed.js';

/** How a lease ended: what to publish, and then what to do with its row. It keeps no body. */
export interface Result {
  delivery: DeliveryFacts;
  ordered: boolean;
  records: OutgoingRecord[];
  settlement: Settlement;
  /** The attempt, if it says something about its endpoint's health. */
  attempt: Attempted | null;
}

export interface Attempt {
  webhook: WebhookState;
  url: string;
  at: number;
  durationMs: number;
  outcome: Outcome;
  next: NextStep;
}

/** A body that an endpoint chokes on looks like an outage each time, and must not go round for ever. */
const MOST_RECOVERIES = 3;

function resultOf(
  job: Job,
  records: OutgoingRecord[],
  changes: Partial<Settlement>,
  attempt: Attempted | null = null,
): Result {
  const { delivery, step, attempts, tries, orderKey } = job;
  const settlement = {
    id: delivery.id,
    round: delivery.round,
    step,
    attempts,
    tries,
    dueAt: null,
    recoverable: false,
    ...changes,
  };
  return { delivery, ordered: orderKey !== null, records, settlement, attempt };
}

export function attempted(job: Job, { webhook, url, at, durationMs, outcome, next }: Attempt): Result {
  const { responseStatus, responseBody, error, detail } = outcome;
  const dueAt = next.status === 'retrying' ? iso(next.at) : null;
  const failed = next.status === 'failed';
  const attempt: Attempted = {
    delivery: { ...job.delivery, label: labelOf(webhook) },
    step: job.step,
    number: job.attempts,
    at: iso(at),
    durationMs,
    url,
    responseStatus,
    responseBody,
    error,
    detail,
    status: next.status,
    nextAttemptAt: dueAt,
    exhausted: failed && next.exhausted,
    disables: failed && next.disables ? webhook.edition : null,
  };
  const records = [deliveryAttempted.encode(attempt)];
  if (failed && error) records.push(...exportFailedRecords(job, error, iso(at + durationMs + 1)));
  if (isTest(job.delivery)) return resultOf(job, records, { dueAt });
  const recoverable =
    attempt.exhausted && webhook.retry?.recover === true && (job.recoveries ?? 0) < MOST_RECOVERIES;
  return resultOf(job, records, { tries: job.tries + 1, dueAt, recoverable }, attempt);
}

/** No request could be made of it. */
export function failedUnsent(job: Job, failure: Failure, at: number): Result {
  const { delivery, step } = job;
  const record = deliveryChanged.encode({
    delivery,
    step,
    at: iso(at),
    change: 'failed',
    status: 'failed',
    nextAttemptAt: null,
    ...failure,
  });
  return resultOf(job, [record, ...exportFailedRecords(job, failure.error, iso(at + 1))], {});
}

/** It was leased and then not sent, so it returns to its place and keeps its attempt's number for later. */
export function givenBack(job: Job): Result {
  return resultOf(job, [], { attempts: job.attempts - 1, dueAt: iso(job.dueAt) });
}

/** Its document or its account has been erased, so it ends and leaves no record. */
export function erased(job: Job): Result {
  return resultOf(job, [], {});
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
