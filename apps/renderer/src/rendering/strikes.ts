import type { Failure } from '@hookyard/contracts';

const MINUTE_MS = 60_000;
const STRIKES = 3;

/** Every account's events pass through one renderer, so what runs out of time three times is not tried for a minute. */
export class Strikes {
  private readonly records = new Map<string, { count: number; until: number; failure: Failure }>();

  failureOf(key: string, now: number): Failure | undefined {
    const record = this.records.get(key);
    if (!record || record.count < STRIKES || now > record.until) return undefined;
    return {
      error: record.failure.error,
      detail: `${record.failure.detail} That happened three times, so for a minute it fails at once.`,
    };
  }

  note(key: string, failure: Failure, now: number): void {
    for (const [other, { until }] of this.records) if (now > until) this.records.delete(other);
    this.records.set(key, {
      count: (this.records.get(key)?.count ?? 0) + 1,
      until: now + MINUTE_MS,
      failure,
    });
  }
}
