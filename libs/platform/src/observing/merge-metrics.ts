import { AggregatorRegistry } from 'prom-client';
import type { MetricsSnapshot } from './metrics.js';

const READY = 'hookyard_ready';
/** The processes are ready only if each one is, and they started when the first one did. */
const LOWEST = [READY, 'process_start_time_seconds'];

/** Merges the metrics of several processes into one text for Prometheus. Counters and histograms are summed. */
export function mergeMetrics(snapshots: MetricsSnapshot[]): Promise<string> {
  return AggregatorRegistry.aggregate(
    snapshots.map((snapshot) =>
      snapshot.map((metric) => (LOWEST.includes(metric.name) ? { ...metric, aggregator: 'min' } : metric)),
    ),
  ).metrics();
}

/**
 * What stands in for the metrics of a process that does not answer: it is not ready, and its counts are those of its
 * last snapshot. Without them the sums would fall, which Prometheus would take for a restart.
 */
export function whileSilent(last: MetricsSnapshot): MetricsSnapshot {
  const counts = last.filter(({ type }) => String(type) !== 'gauge');
  const notReady = { name: READY, help: '', type: 'gauge', values: [{ labels: {}, value: 0 }] };
  return [...counts, notReady as unknown as MetricsSnapshot[number]];
}
