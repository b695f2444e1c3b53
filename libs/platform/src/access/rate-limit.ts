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
    /** The start of a refusal, such as "An account takes at most 10 requests a second", given the rate. */
    private readonly rule: (perSecond: number) => string,
    private readonly rateOf: (name: string) => number,
    private readonly report?: (name: string, requests: number) => void,
  ) {}

  /** Counts requests, all or none, or throws a 429. More than a second's worth are let in by a full bucket, as a debt. */
  admit(name: string, count = 1, now = performance.now()): void {
    const bucket = this.withRoom(name, count, now);
    bucket.tokens -= count;
    if ((bucket.unreported += count) < this.rateOf(name) * REPORTED_SHARE) return;
    this.report?.(name, bucket.unreported);
    bucket.unreported = 0;
  }

  /** Throws what `admit` would, and counts nothing. */
  check(name: string, count = 1, now = performance.now()): void {
    this.withRoom(name, count, now);
  }

  /** Counts requests that another process has admitted. If they were too many, the bucket goes into debt. */
  charge(name: string, requests: number, now = performance.now()): void {
    this.refilled(name, now).tokens -= requests;
  }

  private withRoom(name: string, count: number, now: number): Bucket {
    const [bucket, perSecond] = [this.refilled(name, now), this.rateOf(name)];
    const lacking = Math.min(count, perSecond) - bucket.tokens;
    if (lacking <= 0) return bucket;
    const detail = `${this.rule(perSecond)}. Send this again shortly.`;
    throw new Problem(429, 'rate_limited', detail).retryAfter(Math.ceil(lacking / perSecond));
  }

  private refilled(name: string, now: number): Bucket {
    const perSecond = this.rateOf(name);
    let bucket = this.buckets.get(name);
    if (!bucket) this.buckets.set(name, (bucket = { tokens: perSecond, at: now, unreported: 0 }));
    bucket.tokens = Math.min(bucket.tokens + ((now - bucket.at) * perSecond) / 1000, perSecond);
    bucket.at = now;
    return bucket;
  }
}
