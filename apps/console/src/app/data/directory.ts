import type { Schemas } from '@hookyard/sdk/client';
import { useSession } from '../session/session';
import { collect, FAST_POLL_MS, useRead } from './queries';

export const LARGEST_PAGE = { limit: 1000 };

export function useAccounts() {
  const { unscoped } = useSession();
  return useRead(['accounts'], () => collect(unscoped.list('/v1/accounts', { query: LARGEST_PAGE })));
}

export function useMailboxes() {
  return useRead(['mailboxes'], (api) => collect(api.list('/v1/mailboxes', { query: LARGEST_PAGE })));
}

export function useWebhooks() {
  return useRead(['webhooks'], (api) => collect(api.list('/v1/webhooks', { query: LARGEST_PAGE })));
}

export function useQueues(webhook?: string) {
  return useRead(
    ['queues', webhook],
    (api) => collect(api.list('/v1/queues', { query: { ...LARGEST_PAGE, webhook } })),
    {
      pollMs: FAST_POLL_MS * 2,
    },
  );
}

export const mailboxName = ({ name, id }: Schemas['Mailbox']) => name ?? id;
export const webhookName = ({ name, url, id }: Pick<Schemas['Webhook'], 'name' | 'url' | 'id'>) =>
  name ?? url ?? id;
