import type { Bus } from '@hookyard/bus';
import { Problem, type RegistryChange, registryChanged, type WebhookState } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { Follower } from './follower.js';
import { RegistryState } from './registry-state.js';

/** This process's copy of the registry, which follows `registry.changed`. */
export class RegistryView extends RegistryState {
  readonly follower: Follower<RegistryChange>;

  constructor(bus: Bus, log: Logger) {
    super();
    this.follower = new Follower(bus, log, registryChanged, (change, at) => this.apply(change, at));
  }

  /** Resolves once every change that the registry had answered before this call is in the view. */
  sync(): Promise<void> {
    return this.follower.sync();
  }

  /** Returns the webhook, or throws a 404 if it is missing or the caller may not see it. */
  webhookFor(caller: { sees(account: string): boolean }, id: string): WebhookState {
    const webhook = this.webhook(id);
    if (!webhook || !caller.sees(webhook.account)) throw Problem.notFound('webhook', id);
    return webhook;
  }
}
