import { type HistoryEntry, publicFields, type Webhook, type WebhookState } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { StoredEvent } from '@hookyard/store';
import type { WebhookEvent } from './webhook.aggregate.js';

/** Keeps only the fields that the API describes. The encrypted secrets are not among them. */
function publicFieldsOf(fields: Partial<WebhookState>): Record<string, unknown> {
  const shown: Record<string, unknown> = Object.fromEntries(
    Object.entries(fields).filter(([name]) => publicFields.includes(name)),
  );
  if (fields.filter) shown.filter = Json.fromText(fields.filter);
  return shown;
}

export function publicWebhook(state: WebhookState): Webhook {
  return publicFieldsOf(state) as Webhook;
}

function fieldsOf(event: WebhookEvent): Record<string, unknown> {
  if (event.type === 'created') return publicFieldsOf(event.state);
  if (event.type === 'gone') return { disabled: true };
  if (event.type === 'failed_too_long') return { disabled: true, cause: event.detail };
  if (event.type !== 'changed') return {};
  // A masked value looks the same after its secret has changed, so the history says in words that one did.
  return {
    ...publicFieldsOf(event.fields),
    ...(event.fields.sealed && { secrets: 'The URL, a header or another secret changed.' }),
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
