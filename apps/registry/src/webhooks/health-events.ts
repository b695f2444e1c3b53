import {
  eventKey,
  type Health,
  healthEventId,
  type OutgoingRecord,
  renderRequested,
  topics,
  type WebhookState,
} from '@hookyard/contracts';
import type { RegistryView } from '@hookyard/views';

const isListener = (webhook?: WebhookState): boolean => webhook?.trigger === topics.webhookHealth;

/**
 * The events that carry a health record to the `webhook.health` webhooks of its account and of the operator's. Each is
 * asked for by name, in one mailbox where it is active, so it hears once, wherever the other webhook is active.
 */
export function healthEvents(
  health: Health,
  position: number,
  view: Pick<RegistryView, 'webhook' | 'webhooksOf'>,
  operatorAccount = health.account,
): OutgoingRecord[] {
  const { at } = health;
  const id = healthEventId(health, isListener(view.webhook(health.webhook)));
  // The detail may quote an event, whose erasure would not reach this one, and whose account may not be the listener's.
  const { cause, ...told } = health;
  const data = Buffer.from(JSON.stringify({ ...told, detail: cause ?? told.detail }));
  return [...new Set([health.account, operatorAccount])]
    .flatMap((account) => view.webhooksOf(account))
    .filter((webhook) => isListener(webhook) && webhook.id !== health.webhook && webhook.createdAt <= at)
    .flatMap(({ id: webhook, account, mailbox: home, activeIn }) => {
      const mailbox = activeIn.includes(home) ? home : activeIn[0];
      if (mailbox === undefined) return [];
      const name = { account, mailbox, type: topics.webhookHealth, id };
      const times = { occurredAt: at, acceptedAt: at, position };
      const event = {
        key: eventKey(name),
        ...name,
        ...times,
        document: null,
        task: null,
        firstRow: null,
        via: null,
      };
      return renderRequested.encode({ do: 'render', event, request: null, webhook }, data);
    });
}
