import type { Queue, WebhookState } from '@hookyard/contracts';
import { CONCURRENCY_WHILE_SILENT } from '../lanes/throttle.js';
import { isPolled } from '../polling/parked-rows.js';

export type Counts = Pick<
  Queue,
  'depth' | 'unrendered' | 'inFlight' | 'retrying' | 'held' | 'nextAttemptAt' | 'failingSince' | 'probing'
> & {
  /** How many waiting rows have an order key. */
  inOrder: number;
};

/** Says what a lane is doing, and why its waiting deliveries wait. */
export function laneState(webhook: WebhookState, counts: Counts): Pick<Queue, 'state' | 'reason'> {
  const { depth, inFlight, retrying, held, inOrder, unrendered } = counts;
  const untried = depth - inFlight - retrying - held;
  const requests = Math.ceil(inFlight / (webhook.batch?.max ?? 1));
  const nextTry = `The next try is at ${counts.nextAttemptAt ?? ''}.`;
  if (webhook.disabled) return { state: 'disabled', reason: 'The webhook is disabled.' };
  if (webhook.held) return { state: 'held', reason: 'The webhook is held for maintenance.' };
  if (unrendered > 0 && untried + retrying + held === 0)
    return {
      state: 'waiting',
      reason: 'Its events wait for their turn to be filtered, flattened or transformed.',
    };
  if (depth === 0) return { state: 'idle', reason: null };
  if (isPolled(webhook) && untried > 0)
    return { state: 'waiting', reason: 'They wait for the receiver to fetch and acknowledge them.' };
  if (counts.probing && depth > held)
    return {
      state: 'throttled',
      reason:
        'Its endpoint is down. One delivery at a time probes it, and the rest go out once one succeeds.',
    };
  if (untried === 0 && inFlight > 0) return { state: 'sending', reason: null };
  if (untried === 0 && retrying > 0) return { state: 'retrying', reason: `Its attempts failed. ${nextTry}` };
  if (untried === 0)
    return { state: 'paused', reason: 'The webhook is paused in the mailbox that these came from.' };
  if (inOrder > 0 && retrying > 0 && inFlight === 0) {
    return {
      state: 'blocked',
      reason: `They go out in order, and the first one's attempt failed. ${nextTry}`,
    };
  }
  if (webhook.batch && inFlight === 0 && untried < webhook.batch.max && retrying === 0)
    return {
      state: 'waiting',
      reason: `They wait up to ${webhook.batch.waitSeconds} s for their batch to fill.`,
    };
  if (webhook.ratePerSecond !== null && requests < webhook.maxConcurrency) {
    return { state: 'throttled', reason: `It sends at most ${webhook.ratePerSecond} a second.` };
  }
  if (requests >= webhook.maxConcurrency)
    return { state: 'throttled', reason: `It sends at most ${webhook.maxConcurrency} at once.` };
  if (counts.failingSince !== null && inFlight === CONCURRENCY_WHILE_SILENT && inOrder === 0)
    return {
      state: 'throttled',
      reason: `It sends at most ${inFlight} at once until its endpoint answers again.`,
    };
  return { state: 'sending', reason: inOrder > 0 ? 'They go out one at a time, in order.' : null };
}
