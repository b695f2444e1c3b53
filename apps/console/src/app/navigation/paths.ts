import { useLocation } from 'react-router';
import { useSession } from '../session/session';

/** A template whose values are ids: at`/tables/${id}`. */
export function at(parts: TemplateStringsArray, ...ids: string[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

/** An id in the page's path. The router's own parameters would read the id `a%2Fb` as `a/b`. */
export function useSegment(index: number): string {
  return decodeURIComponent(useLocation().pathname.split('/')[index + 1] ?? '');
}

/** Links to things. Under a key that spans accounts they name the account, so that they can be passed on. */
export function useLinks() {
  const { self } = useSession();
  const within = (account: string) => (self.account === null ? at`?account=${account}` : '');
  return {
    document: (account: string, mailbox: string, id: string) =>
      at`/documents/${mailbox}/${id}` + within(account),
    webhook: ({ account, mailbox, id }: { account: string; mailbox: string; id: string }) =>
      at`/mailboxes/${mailbox}/webhooks/${id}` + within(account),
    delivery: (account: string, id: string) => at`/deliveries/${id}` + within(account),
  };
}
