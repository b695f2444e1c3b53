import type { Attempted, Changed, DeliveryFacts, EntryKind } from '@hookyard/contracts';
import type { Facts } from '../story/facts.js';
import { progressKey } from './entry-keys.js';
import type { DeliveryRow, EntryRow } from './rows.js';

const RANKS_PER_ROUND = 2 ** 32;

export function pendingRow(delivery: DeliveryFacts): DeliveryRow {
  return {
    rank: delivery.round * RANKS_PER_ROUND,
    ...delivery,
    status: 'pending',
    error: null,
    detail: null,
    responseStatus: null,
    nextAttemptAt: null,
    changedAt: delivery.createdAt,
  };
}

/**
 * Breaks the tie between two records with the same `step`. An attempt's real outcome wins over a change of status, and
 * that wins over `interrupted`, which is only another process's guess.
 */
function weightOf(progress: Attempted | Changed): number {
  if ('change' in progress) return 1;
  return progress.error === 'interrupted' ? 0 : 2;
}

/** A later round outranks an earlier one. Within a round the first success wins, and without one the latest record does. */
export function progressRow(progress: Attempted | Changed): DeliveryRow {
  const { delivery, step, status, error, detail, nextAttemptAt, at } = progress;
  const inRound = status === 'succeeded' ? RANKS_PER_ROUND - step : step * 3 + weightOf(progress);
  const responseStatus = 'change' in progress ? null : progress.responseStatus;
  return {
    rank: delivery.round * RANKS_PER_ROUND + inRound,
    ...delivery,
    status,
    error,
    detail,
    responseStatus,
    nextAttemptAt,
    changedAt: at,
  };
}

function kindOf(progress: Attempted | Changed): EntryKind {
  if ('change' in progress) return progress.change;
  if (progress.status === 'succeeded') return 'delivered';
  return progress.status === 'failed' ? 'failed' : 'attempt_failed';
}

function factsOf(progress: Attempted | Changed): Facts {
  const { label, row, round } = progress.delivery;
  if ('change' in progress) return { of: 'change', label, row, round, detail: progress.detail };
  const { number, url, responseBody, detail, nextAttemptAt, exhausted, disables } = progress;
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
  };
}

export function progressEntry(progress: Attempted | Changed): EntryRow {
  const { id, round, eventKey, account, mailbox, document, event, webhook } = progress.delivery;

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
    webhook,
    delivery: id,
    responseStatus: 'change' in progress ? null : progress.responseStatus,
    error: progress.error,
    durationMs: 'change' in progress ? null : progress.durationMs,
    facts: JSON.stringify(factsOf(progress)),
  };
}
