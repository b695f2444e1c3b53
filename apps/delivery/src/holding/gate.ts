import { type DeliveryFacts, isTest, type WebhookState } from '@hookyard/contracts';

/** Tests are queued under this in place of a mailbox, and nothing holds them. */
const NO_MAILBOX = '';

export function gatedBy(delivery: DeliveryFacts): string {
  return isTest(delivery) ? NO_MAILBOX : delivery.mailbox;
}

/** What the registry says of a webhook's waiting deliveries from one mailbox. */
export type Gate = { to: 'send' } | { to: 'hold' | 'cancel'; because: string };

export function gateOf(webhook: WebhookState | undefined, mailbox: string): Gate {
  if (!webhook) return { to: 'cancel', because: 'The webhook was deleted.' };
  if (mailbox === NO_MAILBOX) return { to: 'send' };
  // A delivery is made only where its webhook is active, and a webhook forgets only a mailbox that is deleted.
  if (!webhook.activeIn.includes(mailbox) && !webhook.pausedIn.includes(mailbox)) {
    return { to: 'cancel', because: 'The mailbox was deleted.' };
  }
  if (webhook.disabled)
    return { to: 'hold', because: 'The webhook is disabled. It goes out once that is undone.' };
  if (webhook.held)
    return { to: 'hold', because: 'The webhook is held for maintenance. It goes out on release.' };
  if (webhook.activeIn.includes(mailbox)) return { to: 'send' };
  return { to: 'hold', because: 'The webhook is paused in this mailbox. It goes out once it is activated.' };
}

export function isMisplaced(webhook: WebhookState | undefined, mailbox: string, held: boolean): boolean {
  return gateOf(webhook, mailbox).to !== (held ? 'hold' : 'send');
}
