import { setTimeout as sleep } from 'node:timers/promises';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600];

/** How long reading a gauge may take. Prometheus gives up on the whole scrape after 10 s. */
export const READING_DEADLINE_MS = 4000;

export interface Reading<Label extends string> {
  labels?: Record<Label, string>;
  value: number;
}

/** A process's metrics at one moment, as plain JSON. */
export type MetricsSnapshot = Awaited<ReturnType<Registry['getMetricsAsJSON']>>;

/** A process's Prometheus metrics. A label's values must come from a fixed list, or be few at any time. */
export class Metrics {
  readonly registry = new Registry();

  constructor() {
    // At its default of 10 ms, watching the event loop would be most of what an idle process does.
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 250 });
  }

  snapshot(): Promise<MetricsSnapshot> {
    return this.registry.getMetricsAsJSON();
  }

  counter(name: string, help: string): Counter {
    return new Counter({ name: `hookyard_${name}_total`, help, registers: [this.registry] });
  }

  /** Counts by one label. Each value starts at 0, so that its first rise shows in a rate. */
  counterBy<Value extends string>(
    name: string,
    help: string,
    label: string,
    values: readonly Value[],
  ): (value: Value, count?: number) => void {
    // prom-client checks and hashes the labels at every increment. The sums are therefore kept here, and handed to it
    // at each scrape.
    const sums = new Map(values.map((value) => [value, 0]));
    new Counter({
      name: `hookyard_${name}_total`,
      help,
      labelNames: [label],
      registers: [this.registry],
      collect(): void {
        this.reset();
        for (const [value, sum] of sums) this.inc({ [label]: value }, sum);
      },
    });
    return (value, count = 1) => void sums.set(value, (sums.get(value) ?? 0) + count);
  }

  seconds(name: string, help: string): Histogram {
    return new Histogram({
      name: `hookyard_${name}_seconds`,
      help,
      buckets: SECONDS,
      registers: [this.registry],
    });
  }

  /**
   * Adds a gauge that is read at each scrape. If `read` fails or is too slow, the gauge has the `fallback` readings,
   * and the other metrics are still served. A reading must be of the whole installation: where several processes
   * have one, the highest is served.
   */
  gauge<Label extends string>(
    name: string,
    help: string,
    labelNames: Label[],
    read: () => Promise<Reading<Label>[]>,
    fallback: Reading<Label>[] = [],
  ): void {
    new Gauge({
      name: `hookyard_${name}`,
      help,
      labelNames,
      aggregator: 'max',
      registers: [this.registry],
      async collect(): Promise<void> {
        const readings = await Promise.race([
          read().catch(() => fallback),
          sleep(READING_DEADLINE_MS, fallback, { ref: false }),
        ]);
        this.reset();
        this.remove({});
        for (const { labels = {}, value } of readings) this.set(labels, value);
      },
    });
  }
}
