import type { Schemas } from '@hookyard/sdk/client';

export const RANGES = {
  hour: { label: 'Hour', span: 'the last hour', interval: 'minute', stepMs: 60_000, steps: 60 },
  day: { label: '24 hours', span: 'the last 24 hours', interval: 'hour', stepMs: 3_600_000, steps: 24 },
  week: { label: '7 days', span: 'the last 7 days', interval: 'hour', stepMs: 3_600_000, steps: 168 },
  month: { label: '30 days', span: 'the last 30 days', interval: 'day', stepMs: 86_400_000, steps: 30 },
} as const;
export type Range = (typeof RANGES)[keyof typeof RANGES];

export interface Point {
  at: number;
  attempts: number;
  succeeded: number;
  unsuccessful: number;
  failed: number;
  failedBeforeRequest: number;
  p50Ms: number | null;
  p95Ms: number | null;
}

export function startOf({ stepMs, steps }: Range, now: number): number {
  return (Math.floor(now / stepMs) - steps + 1) * stepMs;
}

/** A point for every interval. The API has rows only for those with attempts. */
export function seriesOf(rows: Schemas['Stats'][], { stepMs, steps }: Range, start: number): Point[] {
  const byTime = new Map(rows.map((row) => [Date.parse(row.at), row]));
  return Array.from({ length: steps }, (_, index) => {
    const at = start + index * stepMs;
    const {
      attempts = 0,
      succeeded = 0,
      failed = 0,
      failedBeforeRequest = 0,
      p50Ms = null,
      p95Ms = null,
    } = byTime.get(at) ?? {};
    return {
      at,
      attempts,
      succeeded,
      unsuccessful: attempts - succeeded,
      failed,
      failedBeforeRequest,
      p50Ms,
      p95Ms,
    };
  });
}
