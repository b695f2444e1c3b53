import { Problem } from '@hookyard/contracts';

/**
 * A token bucket for each name, which holds one second's worth of requests. Buckets are never removed, so callers pass
 * only the names of things that exist, such as accounts.
 */
export class RateLimit {
  private readonly buckets = new Map<string, { tokens: number; at: number }>();

  constructor(
    private readonly what: string,
    private readonly perSecond: number,
  ) {}

  /** Counts a request, or throws a 429. */
  admit(name: string, now = performance.now()): void {
    let bucket = this.buckets.get(name);
    if (!bucket) this.buckets.set(name, (bucket = { tokens: this.perSecond, at: now }));
    bucket.tokens = Math.min(bucket.tokens + ((now - bucket.at) * this.perSecond) / 1000, this.perSecond);
    bucket.at = now;
    if (bucket.tokens < 1)
      throw new Problem(
        429,
        'rate_limited',
        `${this.what} takes at most ${this.perSecond} requests a second. Send this again shortly.`,
      );
    bucket.tokens--;
  }
}
