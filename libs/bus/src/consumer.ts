import { NEVER, pause } from '@hookyard/async';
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

  /** Has a checkpoint follow writes that no record asked for, so that their loss would be noticed too. */
  noteOtherWrites(): void {
    this.membership?.commits.noteOtherWrites();
  }

  /** Resolves once the batch in hand has ended. */
  async idle(): Promise<void> {
    await this.membership?.idle();
  }

  /** Finishes the batch in hand, commits it and leaves the group. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async supervise(tools: MembershipTools, subscription: Subscription): Promise<void> {
    const { signal } = this.stopping;
    for (;;) {
      const voided = (await subscription.checkpoints?.whenUsable(signal)) ?? NEVER;
      if (signal.aborted) return;
      this.membership = new Membership(tools, subscription, signal, voided);
      await this.membership.run();
      if (!voided.aborted) await pause(1000, signal);
    }
  }
}
