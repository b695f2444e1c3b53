import type { RegistryView } from '@hookyard/views';
import type { Batch } from '../rendering/batch.js';

/** Until an account's events have been seen, each is taken to go to all of its webhooks, or to this many. */
const MOST_ASSUMED = 100;

/** How many plain deliveries' worth each account's events cost, so that its turn can be as short as others'. */
export class Weights {
  /** An account's list of webhooks is replaced when one changes, and what was learned of it is then forgotten. */
  private readonly learned = new WeakMap<object, number>();

  constructor(private readonly view: RegistryView) {}

  of(account: string): number {
    if (!this.view.hasAccount(account)) return 1;
    const webhooks = this.view.webhooksOf(account);
    return Math.max(this.learned.get(webhooks) ?? Math.min(webhooks.length, MOST_ASSUMED), 1);
  }

  learn({ costs }: Batch): void {
    for (const [account, { cost, events }] of costs)
      this.learned.set(this.view.webhooksOf(account), cost / events);
  }
}
