import type { Failure } from '@hookyard/contracts';

const MINUTE_MS = 60_000;
const MAX_TIMEOUTS = 3;

/**
 * A circuit breaker for filters and transforms. Every account's events pass through one renderer, so a filter or
 * transform that times out three times fails at once for the next minute.
 */
export class TimeoutBreaker {
  private readonly records = new Map<string, { count: number; until: number; failure: Failure }>();

  failureIfOpen(key: string, now: number): Failure | undefined {
    const record = this.records.get(key);
    if (!record || record.count < MAX_TIMEOUTS || now > record.until) return undefined;
    return {
      error: record.failure.error,
      detail: `${record.failure.detail} That happened three times, so for a minute it fails at once.`,
    };
  }

  recordTimeout(key: string, failure: Failure, now: number): void {
    for (const [other, { until }] of this.records) if (now > until) this.records.delete(other);
    this.records.set(key, {
      count: (this.records.get(key)?.count ?? 0) + 1,
      until: now + MINUTE_MS,
      failure,
    });
  }
}
