import { pause } from '@hookyard/async';
import { Membership, type MembershipTools } from './membership.js';
import type { Subscription } from './subscription.js';

/** Hands batches to a handler and commits after it. It replaces a KafkaJS consumer that crashes or stalls. */
export class Consumer {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;
  private membership: Membership | undefined;

  constructor(tools: MembershipTools, subscription: Subscription) {
    this.running = this.supervise(tools, subscription);
  }

  get ready(): boolean {
    return this.membership?.joined ?? false;
  }

  /** Finishes the batch in hand, commits it and leaves the group. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async supervise(tools: MembershipTools, subscription: Subscription): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      this.membership = new Membership(tools, subscription, signal);
      await this.membership.run();
      await pause(1000, signal);
    }
  }
}
