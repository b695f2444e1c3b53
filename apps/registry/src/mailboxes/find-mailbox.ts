// Every account has the mailbox `default`. It is stored, and so listed, only once it is changed or a webhook is put in it.
import { DEFAULT_MAILBOX, type Mailbox, Problem } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import { defaultMailboxOf } from '@hookyard/views';
import { accounts, mailboxes } from '../streams/stores.js';

async function unstored(sql: Sql, account: string, id: string): Promise<Mailbox | undefined> {
  return id === DEFAULT_MAILBOX ? defaultMailboxOf(await accounts.get(sql, account, account)) : undefined;
}

export async function getMailbox(sql: Sql, account: string, id: string): Promise<Mailbox> {
  const mailbox = (await mailboxes.find(sql, account, id)) ?? (await unstored(sql, account, id));
  if (!mailbox) throw Problem.notFound('mailbox', id);
  return mailbox;
}

/** Stores `default` if that is the mailbox named and it is not stored yet. The caller must hold the account's lock. */
export async function storeIfDefault(sql: Sql, account: string, id: string, actor: string): Promise<void> {
  const state = await unstored(sql, account, id);
  if (state && !(await mailboxes.find(sql, account, id)))
    await mailboxes.execute(sql, state, { type: 'create', state }, actor);
}
