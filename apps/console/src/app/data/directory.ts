import type { Schemas } from '@hookyard/sdk/client';
import { useSession } from '../session/session';
import { collect, OFTEN_MS, useRead } from './queries';

export const ALL = { limit: 1000 };

export function useAccounts() {
  const { unscoped } = useSession();
  return useRead(['accounts'], () => collect(unscoped.list('/v1/accounts', { query: ALL })));
}

export function useMailboxes() {
  return useRead(['mailboxes'], (api) => collect(api.list('/v1/mailboxes', { query: ALL })));
}

export function useWebhooks() {
  return useRead(['webhooks'], (api) => collect(api.list('/v1/webhooks', { query: ALL })));
}

export function useQueues(webhook?: string) {
  return useRead(
    ['queues', webhook],
    (api) => collect(api.list('/v1/queues', { query: { ...ALL, webhook } })),
    {
      every: OFTEN_MS * 2,
    },
  );
}

export const mailboxName = ({ name, id }: Schemas['Mailbox']) => name ?? id;
export const webhookName = ({ name, url }: Pick<Schemas['Webhook'], 'name' | 'url'>) => name ?? url;
