import type { DeliveryRequest } from '@hookyard/contracts';
import type { BatchSettings } from './choose-batches.js';

const GATHER_MS = 100;

/**
 * When each lane that sends batches should look at rows that have just been queued. A look reads all the rows of the batch
 * that is filling, so a trickle of events gets one every so often. Rows that fill a batch by themselves get one at once.
 */
export function lookTimes(
  queued: DeliveryRequest[],
  batchOf: (webhook: string) => BatchSettings | null | undefined,
  now: number,
): Map<string, number> {
  const [counts, times] = [new Map<string, number>(), new Map<string, number>()];
  for (const {
    delivery: { webhook },
  } of queued) {
    const batch = batchOf(webhook);
    if (!batch) continue;
    const count = (counts.get(webhook) ?? 0) + 1;
    counts.set(webhook, count);
    times.set(webhook, count >= batch.max ? now : now + Math.min(batch.waitSeconds * 1000, GATHER_MS));
  }
  return times;
}
