import type { Mailbox, MailboxPatch, NewMailbox, Page, PageQuery } from '@hookyard/contracts';
import type { Caller } from '@hookyard/service';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { getAccount } from '../accounts/accounts.js';
import { Changes } from '../streams/changes.js';
import { mailboxes, webhooks } from '../streams/stores.js';

@Injectable()
export class Mailboxes {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  async create(
    { account, actor }: Caller,
    { id, name = null, tableFields = [] }: NewMailbox,
  ): Promise<Mailbox> {
    const state = { id, account, name, tableFields, createdAt: new Date().toISOString() };
    await this.changes.commit(account, async (sql) => {
      await getAccount(sql, account);
      await mailboxes.execute(sql, state, { type: 'create', state }, actor);
    });
    return state;
  }

  list(caller: Caller, query: PageQuery): Promise<Page<Mailbox>> {
    return mailboxes.page(this.database, caller.scope, query);
  }

  get(caller: Caller, id: string): Promise<Mailbox> {
    return mailboxes.get(this.database, caller.account, id);
  }

  change({ account, actor }: Caller, id: string, fields: MailboxPatch): Promise<Mailbox> {
    return this.changes.commit(account, async (sql) => {
      await mailboxes.execute(sql, { account, id }, { type: 'change', fields }, actor);
      return mailboxes.get(sql, account, id);
    });
  }

  /** Webhooks forget it too, so that a later mailbox of the same id starts with all of them paused. */
  delete({ account, actor }: Caller, id: string): Promise<void> {
    return this.changes.commit(account, async (sql) => {
      await mailboxes.execute(sql, await mailboxes.get(sql, account, id), { type: 'delete' }, actor);
      for (const webhook of await webhooks.all(sql, account)) {
        await webhooks.execute(sql, webhook, { type: 'forgetMailbox', mailbox: id }, actor);
      }
    });
  }
}
