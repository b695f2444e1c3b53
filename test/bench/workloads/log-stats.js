import { ok, strictEqual } from 'node:assert';
import { medianMs } from '../load/median-ms.js';

export const STATS_DAYS = 30;
export const DAY_MS = 86_400_000;
const INTERVALS_A_DAY = { day: 1, hour: 24 };
const CALLS = 11;

/** An answer that left deliveries out, or found them all in a few intervals, would be quick for the wrong reason. */
export function assertCounted(rows, { deliveries, intervals }) {
  const counts = rows.map(({ attempts }) => attempts);
  const counted = counts.reduce((sum, count) => sum + count, 0);
  strictEqual(counted, deliveries, `The stats count ${counted} attempts, not ${deliveries}.`);
  const busiest = Math.max(...counts);
  ok(
    busiest <= 2 * Math.ceil(deliveries / intervals),
    `The ${deliveries} attempts are not spread over ${STATS_DAYS} days: one interval has ${busiest}.`,
  );
}

/** How long the stats of the last 30 days take for each interval, in a log of this many deliveries. */
export async function timeStats(api, deliveries) {
  const from = new Date(Date.now() - STATS_DAYS * DAY_MS).toISOString();
  const times = {};
  for (const [interval, aDay] of Object.entries(INTERVALS_A_DAY))
    times[interval] = await medianMs(
      CALLS,
      () => api.get(`/v1/stats?from=${from}&interval=${interval}&limit=1000`),
      ({ items }) => assertCounted(items, { deliveries, intervals: STATS_DAYS * aDay }),
    );
  return times;
}
