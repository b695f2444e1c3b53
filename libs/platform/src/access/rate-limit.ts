import { Problem } from '@hookyard/contracts';

/** Requests are reported in lots of this share of the limit, so a name at its limit costs 100 reports a second. */
const REPORTED_SHARE = 0.01;

interface Bucket {
  tokens: number;
  at: number;
  unreported: number;
}

/**
 * A token bucket for each name, which holds one second's worth of requests. Buckets are never removed, so callers pass
 * only the names of things that exist, such as accounts.
 *
 * Processes that share a limit each keep a copy of every bucket. Each passes the requests that it admits to `report`,
 * and the others `charge` them.
 */
export class RateLimit {
  private readonly buckets = new Map<string, Bucket>();

  constructor(
    private readonly what: string,
    private readonly perSecond: number,
    private readonly report?: (name: string, requests: number) => void,
  ) {}

  /** Counts a request, or throws a 429. */
  admit(name: string, now = performance.now()): void {
    const bucket = this.refilled(name, now);
    if (bucket.tokens < 1)
      throw new Problem(
        429,
        'rate_limited',
        `${this.what} takes at most ${this.perSecond} requests a second. Send this again shortly.`,
      );
    bucket.tokens--;
    if (++bucket.unreported < this.perSecond * REPORTED_SHARE) return;
    this.report?.(name, bucket.unreported);
    bucket.unreported = 0;
  }

  /** Counts requests that another process has admitted. If they were too many, the bucket goes into debt. */
  charge(name: string, requests: number, now = performance.now()): void {
    this.refilled(name, now).tokens -= requests;
  }

  private refilled(name: string, now: number): Bucket {
    let bucket = this.buckets.get(name);
    if (!bucket) this.buckets.set(name, (bucket = { tokens: this.perSecond, at: now, unreported: 0 }));
    bucket.tokens = Math.min(bucket.tokens + ((now - bucket.at) * this.perSecond) / 1000, this.perSecond);
    bucket.at = now;
    return bucket;
  }
}
