import { isDeepStrictEqual } from 'node:util';
import {
  newId,
  type NewWebhook,
  type Page,
  type PageQuery,
  Problem,
  type Webhook,
  webhook,
  webhookDefaults,
  type WebhookPatch,
  type WebhookSecret,
  type WebhookState,
} from '@hookyard/contracts';
import { AddressGuard, newSigningSecret } from '@hookyard/endpoint';
import { type Caller, Vault } from '@hookyard/service';
import { Database, type Sql } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Changes } from '../streams/changes.js';
import { mailboxes, webhooks } from '../streams/stores.js';
import { applySecrets, maskedParts } from './apply-secrets.js';
import { applySettings, checkFits } from './apply-settings.js';
import type { WebhookCommand } from './webhook.aggregate.js';

export type MailboxWebhook = Webhook & { active: boolean };

/** Drops all that the API does not describe, the sealed secrets above all. */
function shown(state: WebhookState): Webhook {
  return webhook.parse(state);
}

@Injectable()
export class Webhooks {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly vault: Vault,
    private readonly guard: AddressGuard,
  ) {}

  create({ account, actor }: Caller, input: NewWebhook): Promise<Webhook & WebhookSecret> {
    const secrets = applySecrets({ headers: [], secret: newSigningSecret() }, input, this.guard);
    const id = newId('wh');
    return this.changes.commit(account, async (sql) => {
      const home = await mailboxes.find(sql, account, input.mailbox);
      if (!home) throw Problem.unknownMailbox(input.mailbox);
      const state: WebhookState = {
        id,
        account,
        mailbox: home.id,
        ...maskedParts(secrets),
        ...applySettings(webhookDefaults, input, [home]),
        activeIn: [home.id],
        pausedIn: [],
        sealed: this.vault.seal(id, secrets),
        edition: 0,
        createdAt: new Date().toISOString(),
      };
      await webhooks.execute(sql, state, { type: 'create', state }, actor);
      return { ...shown(state), secret: secrets.secret };
    });
  }

  async list(caller: Caller, query: PageQuery): Promise<Page<Webhook>> {
    const { items, next } = await webhooks.page(this.database, caller.scope, query);
    return { items: items.map(shown), next };
  }

  async listIn(caller: Caller, mailbox: string, query: PageQuery): Promise<Page<MailboxWebhook>> {
    await mailboxes.get(this.database, caller.account, mailbox);
    const { items, next } = await this.list(caller, query);
    return { items: items.map((item) => ({ ...item, active: item.activeIn.includes(mailbox) })), next };
  }

  async get(caller: Caller, id: string): Promise<Webhook> {
    return shown(await webhooks.get(this.database, caller.scope, id));
  }

  async secret(caller: Caller, id: string): Promise<WebhookSecret> {
    return { secret: this.vault.open(await webhooks.get(this.database, caller.scope, id)).secret };
  }

  change(caller: Caller, id: string, patch: WebhookPatch): Promise<Webhook> {
    return this.execute(caller, id, async (sql, state) => {
      const stored = this.vault.open(state);
      const secrets = applySecrets(stored, patch, this.guard);
      const active = (await mailboxes.all(sql, state.account)).filter((mailbox) =>
        state.activeIn.includes(mailbox.id),
      );
      const sealed = isDeepStrictEqual(secrets, stored) ? state.sealed : this.vault.seal(id, secrets);
      return {
        type: 'change',
        fields: { ...maskedParts(secrets), ...applySettings(state, patch, active), sealed },
      };
    });
  }

  async setActive(caller: Caller, mailbox: string, id: string, active: boolean): Promise<MailboxWebhook> {
    const changed = await this.execute(caller, id, async (sql, state) => {
      const found = await mailboxes.get(sql, state.account, mailbox);
      if (active) checkFits(state, found);
      return { type: 'setActive', mailbox, active };
    });
    return { ...changed, active };
  }

  async delete(caller: Caller, id: string): Promise<void> {
    await this.execute(caller, id, () => Promise.resolve({ type: 'delete' }));
  }

  /** Runs a command that is made from the webhook as it stands under its account's lock. */
  private async execute(
    caller: Caller,
    id: string,
    commandFor: (sql: Sql, state: WebhookState) => Promise<WebhookCommand>,
  ): Promise<Webhook> {
    const { account } = await webhooks.get(this.database, caller.scope, id);
    return this.changes.commit(account, async (sql) => {
      const state = await webhooks.get(sql, account, id);
      return shown((await webhooks.execute(sql, state, await commandFor(sql, state), caller.actor)) ?? state);
    });
  }
}
