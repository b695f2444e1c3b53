import { setTimeout as sleep } from 'node:timers/promises';
import { Batcher } from '@hookyard/async';

/** A caller starts the next sync early once this share of its allowed age has passed, so that later callers need not wait. */
const REFRESH_AT = 0.75;

/** Resolves no sooner than `ms` from now. A timer alone can fire a millisecond early. */
export async function atLeast(ms: number): Promise<void> {
  const end = performance.now() + ms;
  for (let left = ms; left > 0; left = end - performance.now()) await sleep(Math.ceil(left));
}

/** Knows how old a view may be, and syncs it only when a caller needs a younger one. */
export class Freshness {
  private readonly syncs = new Batcher<null>(() => this.run(), { failTogether: true });
  /** When the latest sync that succeeded began. The view has all that Kafka had at that time. */
  private syncedAt = -Infinity;
  /** The latest sync that has been asked for and has not ended. */
  private pending: { askedAt: number; done: Promise<void> } | undefined;

  constructor(
    private readonly catchUp: () => Promise<void>,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** Resolves once the view has all that Kafka had at the time of this call. */
  sync(): Promise<void> {
    const pending = (this.pending = { askedAt: this.now(), done: this.syncs.add(null) });
    const end = (): void => {
      if (this.pending === pending) this.pending = undefined;
    };
    // A sync that nobody waits for may fail unheard: the next caller that needs one starts its own.
    pending.done.then(end, end);
    return pending.done;
  }

  /** Returns nothing if the view has all that Kafka had `ms` ago, and otherwise a promise of that. */
  within(ms: number): Promise<void> | undefined {
    const now = this.now();
    const age = now - this.syncedAt;
    if (age > ms) return this.pending && now - this.pending.askedAt <= ms ? this.pending.done : this.sync();
    if (age > ms * REFRESH_AT && !this.pending) void this.sync();
    return undefined;
  }

  private async run(): Promise<void> {
    const startedAt = this.now();
    await this.catchUp();
    this.syncedAt = startedAt;
  }
}
