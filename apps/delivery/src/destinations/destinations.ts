import type { WebhookState } from '@hookyard/contracts';
import { Vault } from '@hookyard/platform';
import { Injectable } from '@nestjs/common';
import type { Destination } from './destination.js';
import { HttpDestination } from './http/http-destination.js';
import { Sender } from './http/sender.js';

/** Makes each webhook's destination, and keeps it until the webhook changes. */
@Injectable()
export class Destinations {
  private readonly made = new WeakMap<WebhookState, Destination>();

  constructor(
    private readonly vault: Vault,
    private readonly sender: Sender,
  ) {}

  of(webhook: WebhookState): Destination {
    let destination = this.made.get(webhook);
    if (!destination) {
      destination = new HttpDestination(webhook, this.vault.open(webhook), this.sender);
      this.made.set(webhook, destination);
    }
    return destination;
  }

  close(): Promise<void> {
    return this.sender.close();
  }
}
