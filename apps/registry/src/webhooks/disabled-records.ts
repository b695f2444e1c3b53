import { derive, labelOf, type OutgoingRecord, webhookHealth, type WebhookState } from '@hookyard/contracts';
import type { ChangedStream, StoredEvent } from '@hookyard/store';
import type { WebhookEvent } from './webhook.aggregate.js';

/**
 * A `webhook.health` record for each of a stream's new events that disabled its webhook. One that failed for too long
 * has its record already: the delivery service wrote it, and that led to the event.
 */
export function disabledRecords({ kind, state, events }: ChangedStream): OutgoingRecord[] {
  if (kind !== 'webhook' || !state) return [];
  const webhook = state as WebhookState;
  return (events as StoredEvent<WebhookEvent>[])
    .filter(({ event }) => event.type === 'gone' || (event.type === 'changed' && event.fields.disabled))
    .map(({ version, at, actor }) =>
      webhookHealth.encode({
        id: derive(webhook.id, version),
        account: webhook.account,
        webhook: webhook.id,
        label: labelOf(webhook),
        status: 'disabled',
        at: new Date(at).toISOString(),
        detail: `It was disabled by ${actor}.`,
      }),
    );
}
