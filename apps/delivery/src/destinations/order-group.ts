import type { WebhookState } from '@hookyard/contracts';
import type { Job } from '../queue/job.js';

/**
 * What a topic or a queue must keep a message in order with: its mailbox on an ordered webhook, and else its task. Any other
 * message stands alone under its id, which spreads the load and brings a repeat to the same place.
 */
export function orderGroupOf({ ordered }: WebhookState, { delivery, taskKey }: Job, id: string): string {
  return ordered ? delivery.mailbox : (taskKey ?? id);
}
