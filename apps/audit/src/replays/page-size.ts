import type { WebhookState } from '@hookyard/contracts';

const MAX_PAGE = 500;
const ORDERED_PAGE = 20;

/** How many items a replay queues at a time: about a second's work for a slow endpoint, since live events wait behind it. */
export function pageSizeFor({ ordered, trigger, maxConcurrency, ratePerSecond }: WebhookState): number {
  const byConcurrency = ordered || trigger === 'task' ? ORDERED_PAGE : maxConcurrency * 4;
  return Math.ceil(Math.min(byConcurrency, ratePerSecond ?? Infinity, MAX_PAGE));
}
