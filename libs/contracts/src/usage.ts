import { z } from 'zod';
import { rangeQuery } from './api/page.js';

const counts = z.object({
  account: z.string(),
  events: z
    .int()
    .describe('Events over HTTP, over Kafka and from flows. Repeats and rejected records are left out.'),
  hooks: z.int().describe("Hooks that its flows' links accepted."),
  bytes: z.int().describe("The size of those events' data and those hooks' bodies."),
  deliveries: z
    .int()
    .describe('Deliveries that were made for its webhooks. Retries and resends are left out.'),
  busyMs: z
    .int()
    .describe('How long Hookyard computed for it: reading input, shaping, expressions, flows and searches.'),
});
export type AccountCounts = z.infer<typeof counts>;

export const usage = counts.extend({ day: z.iso.date().describe('A day in UTC.') }).meta({ id: 'Usage' });
export type Usage = z.infer<typeof usage>;

export const usageQuery = rangeQuery;
export type UsageQuery = z.output<typeof usageQuery>;

/** What one process has counted on one day so far, for the accounts whose counts have risen since its last report. */
export const usageCounts = z.object({ process: z.string(), day: z.iso.date(), accounts: z.array(counts) });
export type UsageCounts = z.infer<typeof usageCounts>;

export function utcDayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 'yyyy-mm-dd'.length);
}
