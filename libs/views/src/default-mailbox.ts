import { type AccountState, DEFAULT_MAILBOX, type Mailbox } from '@hookyard/contracts';

/** What an account's mailbox `default` is while none of that name is stored. */
export function defaultMailboxOf({
  id: account,
  createdAt,
}: Pick<AccountState, 'id' | 'createdAt'>): Mailbox {
  return {
    id: DEFAULT_MAILBOX,
    account,
    name: null,
    tableFields: [],
    notify: null,
    notifySince: null,
    createdAt,
  };
}
