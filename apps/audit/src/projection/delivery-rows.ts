import type { Attempted, Changed, DeliveryFacts, EntryKind } from '@hookyard/contracts';
import type { Facts } from '../story/facts.js';
import { progressKey } from './entry-keys.js';
import type { DeliveryRow, EntryRow, NewDeliveryRow } from './rows.js';

const RANKS_PER_ROUND = 2 ** 32;

/** The weight of an attempt whose outcome is known. */
export const REAL_ATTEMPT = 2;

export function pendingRow(delivery: DeliveryFacts): NewDeliveryRow {
  return {
    rank: delivery.round * RANKS_PER_ROUND,
    ...delivery,
    status: 'pending',
    error: null,
    detail: null,
    responseStatus: null,
    nextAttemptAt: null,
    changedAt: delivery.createdAt,
    batch: undefined,
    deliveredAt: null,
    deliveredStatus: null,
    durationMs: null,
    reply: null,
    firstAttempt: null,
  };
}

/**
 * Breaks the tie between two records with the same `step`. An attempt's real outcome wins over a change of status, and
 * that wins over `interrupted`, which is only another process's guess.
 */
function weightOf(progress: Attempted | Changed): number {
  if ('change' in progress) return 1;
  return progress.error === 'interrupted' ? 0 : REAL_ATTEMPT;
}

/** Whether a record is of a first attempt that succeeded, and so has all of `FIRST_ATTEMPT_FACTS`. */
function isFirstSuccess(progress: Attempted | Changed): progress is Attempted {
  if ('change' in progress || progress.status !== 'succeeded') return false;
  const { delivery, step, number, error, detail, nextAttemptAt, exhausted, disables, responseStatus } =
    progress;
  const isPlain = (error ?? detail ?? nextAttemptAt ?? disables) === null && !exhausted;
  return delivery.round === 0 && step === 1 && number === 1 && isPlain && (responseStatus ?? 200) < 300;
}

/** A later round outranks an earlier one. Within a round the first success wins, and without one the latest record does. */
export function progressRow(progress: Attempted | Changed): NewDeliveryRow {
  const { delivery, step, status, error, detail, nextAttemptAt, at } = progress;
  const inRound = status === 'succeeded' ? RANKS_PER_ROUND - step : step * 3 + weightOf(progress);
  const responseStatus = 'change' in progress ? null : progress.responseStatus;
  const first = isFirstSuccess(progress) ? progress : null;
  const { label, row } = delivery;
  return {
    rank: delivery.round * RANKS_PER_ROUND + inRound,
    ...delivery,
    status,
    error,
    detail,
    responseStatus,
    nextAttemptAt,
    changedAt: at,
    batch: 'change' in progress ? undefined : progress.batch?.id,
    deliveredAt: first && at,
    deliveredStatus: first && responseStatus,
    durationMs: first && first.durationMs,
    reply:
      first &&
      JSON.stringify({ label, row, url: first.url, responseBody: first.responseBody, batch: first.batch }),
    firstAttempt: first,
  };
}

/** After a crash two records can have the same rank, and then the later one wins. `writeRows` says the same in SQL. */
export function outranks(row: DeliveryRow, rival: DeliveryRow): boolean {
  if (row.rank !== rival.rank) return row.rank > rival.rank;
  return row.changedAt === rival.changedAt ? row.status > rival.status : row.changedAt > rival.changedAt;
}

function kindOf(progress: Attempted | Changed): EntryKind {
  if ('change' in progress) return progress.change;
  if (progress.status === 'succeeded') return 'delivered';
  return progress.status === 'failed' ? 'failed' : 'attempt_failed';
}

function factsOf(progress: Attempted | Changed): Facts {
  const { label, row, round } = progress.delivery;
  if ('change' in progress) return { of: 'change', label, row, round, detail: progress.detail };
  const { number, url, responseBody, detail, nextAttemptAt, exhausted, disables, batch } = progress;
  return {
    of: 'attempt',
    label,
    row,
    round,
    number,
    url,
    responseBody,
    detail,
    nextAttemptAt,
    exhausted,
    disables,
    batch,
  };
}

export function progressEntry(progress: Attempted | Changed): EntryRow {
  const { id, round, eventKey, account, mailbox, document, event, eventType, webhook } = progress.delivery;

  return {
    eventKey,
    key: progressKey(id, round, progress.step, 'change' in progress ? 'change' : 'attempt'),
    weight: weightOf(progress),
    at: progress.at,
    kind: kindOf(progress),
    account,
    mailbox,
    document,
    event,
    eventType,
    webhook,
    delivery: id,
    responseStatus: 'change' in progress ? null : progress.responseStatus,
    error: progress.error,
    durationMs: 'change' in progress ? null : progress.durationMs,
    facts: JSON.stringify(factsOf(progress)),
  };
}
