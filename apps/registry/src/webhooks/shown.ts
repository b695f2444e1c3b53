import { type HistoryEntry, shownFields, type Webhook, type WebhookState } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { StoredEvent } from '@hookyard/store';
import type { WebhookEvent } from './webhook.aggregate.js';

/** Drops all that the API does not describe, the sealed secrets above all. */
function shownOf(fields: Partial<WebhookState>): Record<string, unknown> {
  const shown: Record<string, unknown> = Object.fromEntries(
    Object.entries(fields).filter(([name]) => shownFields.includes(name)),
  );
  if (fields.filter) shown.filter = Json.fromText(fields.filter);
  return shown;
}

export function shownWebhook(state: WebhookState): Webhook {
  return shownOf(state) as Webhook;
}

function fieldsOf(event: WebhookEvent): Record<string, unknown> {
  if (event.type === 'created') return shownOf(event.state);
  if (event.type === 'gone') return { disabled: true };
  if (event.type !== 'changed') return {};
  // A masked value looks the same after its secret has changed.
  return {
    ...shownOf(event.fields),
    ...(event.fields.sealed && { secrets: 'The URL, a header or the token changed.' }),
  };
}

export function historyEntryOf({ version, at, actor, event }: StoredEvent<WebhookEvent>): HistoryEntry {
  return {
    version,
    at,
    by: actor,
    change: event.type,
    mailbox: 'mailbox' in event ? event.mailbox : null,
    fields: fieldsOf(event),
  };
}
