import { labelOf, listensTo, type Skip, type SkipReason, type WebhookState } from '@hookyard/contracts';

export interface Audience {
  active: WebhookState[];
  skips: Skip[];
}

/** How many webhooks a skip names. An account may have one for each of many mailboxes, too many for every story. */
const MAX_NAMED = 10;
const MAX_CACHED = 10_000;

export function skipOf(reason: SkipReason, webhooks: WebhookState[]): Skip {
  const named = webhooks.slice(0, MAX_NAMED).map((webhook) => ({ id: webhook.id, label: labelOf(webhook) }));
  return { reason, webhooks: named, more: webhooks.length - named.length };
}

function findAudience(webhooks: readonly WebhookState[], mailbox: string, type: string): Audience {
  const listening = webhooks.filter((webhook) => listensTo(webhook, type));
  if (listening.length === 0) return { active: [], skips: [skipOf('no_webhook', [])] };
  const audience: Audience = { active: [], skips: [] };
  const neverActive: WebhookState[] = [];
  for (const webhook of listening) {
    if (webhook.pausedIn.includes(mailbox)) audience.skips.push(skipOf('paused', [webhook]));
    else if (!webhook.activeIn.includes(mailbox)) neverActive.push(webhook);
    else if (webhook.disabled) audience.skips.push(skipOf('disabled', [webhook]));
    else audience.active.push(webhook);
  }
  if (neverActive.length > 0) audience.skips.push(skipOf('paused', neverActive));
  return audience;
}

const cache = new WeakMap<readonly WebhookState[], Map<string, Audience>>();

/** Which of an account's webhooks get an event of this type in this mailbox, and why the others do not. */
export function audienceOf(webhooks: readonly WebhookState[], mailbox: string, type: string): Audience {
  const audiences = cache.get(webhooks) ?? new Map<string, Audience>();
  const key = `${type} ${mailbox}`;
  let audience = audiences.get(key);
  if (!audience) {
    if (audiences.size >= MAX_CACHED) audiences.clear();
    cache.set(webhooks, audiences.set(key, (audience = findAudience(webhooks, mailbox, type))));
  }
  return audience;
}
