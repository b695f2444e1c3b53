import { setTimeout as sleep } from 'node:timers/promises';
import type { WebhookSettings } from '@hookyard/contracts';

export type Limits = Pick<WebhookSettings, 'maxConcurrency' | 'ratePerSecond'>;

/** A rate-limited lane leases only what it can start this soon. */
const HORIZON_MS = 100;
/** Timers fire late. Making up this much keeps the rate, and making up more would be a burst. */
const CATCH_UP_MS = 3;

/** One webhook's share of this process: what it has in flight, and when its queue next needs a look. */
export class Lane {
  inFlight = 0;
  bytes = 0;
  /** Requests that the lane's previous owner still has in flight. */
  foreign = 0;
  /** No row is due before this. */
  dueAt = Infinity;
  /** The size of the row that is due next, as far as is known. */
  nextSize = 0;
  claiming = false;
  /** How many times its rows may have come to disagree with the registry. It sends nothing until they are reviewed. */
  doubts = 0;
  private lastStart = -Infinity;
  private pacing = 0;
  private paced: Promise<void> = Promise.resolve();

  constructor(readonly webhook: string) {}

  /** How many more requests it may take on now. */
  room({ maxConcurrency, ratePerSecond }: Limits, now: number): number {
    if (this.claiming || this.doubts > 0) return 0;
    const free = maxConcurrency - this.inFlight - this.foreign;
    if (ratePerSecond === null) return Math.max(free, 0);
    const interval = 1000 / ratePerSecond;
    const starts = Math.floor((now + HORIZON_MS - Math.max(this.lastStart + interval, now)) / interval) + 1;
    return Math.max(Math.min(free, starts - this.pacing), 0);
  }

  /** When time alone will give it work and room. A request that ends wakes the dispatcher by itself. */
  wakesAt({ ratePerSecond }: Limits): number {
    const rateAllows =
      ratePerSecond === null ? 0 : this.lastStart + ((this.pacing + 1) * 1000) / ratePerSecond - HORIZON_MS;
    return Math.max(this.dueAt, Math.ceil(rateAllows));
  }

  /** Resolves when the next request may start, so that requests are evenly spaced. */
  pace(ratePerSecond: number, after?: Promise<unknown>): Promise<void> {
    this.pacing++;
    return (this.paced = this.paced.then(async () => {
      await after;
      const slot = this.lastStart + 1000 / ratePerSecond;
      if (slot > Date.now()) await sleep(slot - Date.now());
      this.lastStart = Math.max(slot, Date.now() - CATCH_UP_MS);
      this.pacing--;
    }));
  }
}
