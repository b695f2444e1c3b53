import { setImmediate } from 'node:timers/promises';
import type { Bus } from '@hookyard/bus';
import { digestOf, type OutgoingRecord, SAME_AS_DATA } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';

const FLUSH_BYTES = 2 ** 20;
const YIELD_EVERY_MS = 50;

export function bodyDigestOf(body: Json | null, data: Json | undefined): string | null {
  return body && (body === data ? SAME_AS_DATA : digestOf(body.bytes));
}

/**
 * Buffers the records that a batch publishes, up to a bounded size. Deliveries are published before the reports for
 * the log, so that the log never shows a document as finished while some of its deliveries are still unpublished.
 */
export class OutputBuffer {
  private deliveries: OutgoingRecord[] = [];
  private reports: OutgoingRecord[] = [];
  private bytes = 0;
  private yieldedAt = performance.now();

  constructor(private readonly bus: Bus) {}

  deliver(record: OutgoingRecord): void {
    this.deliveries.push(record);
    this.bytes += record.value.length;
  }

  report(record: OutgoingRecord): void {
    this.reports.push(record);
    this.bytes += record.value.length;
  }

  /** Called between renderings. It flushes a full buffer, and now and then yields to HTTP requests and heartbeats. */
  async checkpoint(): Promise<void> {
    if (this.bytes > FLUSH_BYTES) await this.flush();
    if (performance.now() - this.yieldedAt < YIELD_EVERY_MS) return;
    await setImmediate();
    this.yieldedAt = performance.now();
  }

  async flush(): Promise<void> {
    const { deliveries, reports } = this;
    [this.deliveries, this.reports, this.bytes] = [[], [], 0];
    await this.bus.publish(deliveries);
    await this.bus.publish(reports);
  }
}
