import { setImmediate } from 'node:timers/promises';
import type { Bus } from '@hookyard/bus';
import { digestOf, type OutgoingRecord, SAME_AS_DATA } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';

const FLUSH_BYTES = 2 ** 20;
const BREATH_MS = 50;

export function bodyDigestOf(body: Json | null, data: Json | undefined): string | null {
  return body && (body === data ? SAME_AS_DATA : digestOf(body.bytes));
}

/** What a batch writes, in bounded memory. Reports follow the deliveries, so a document never reads done early. */
export class Outgoing {
  private deliveries: OutgoingRecord[] = [];
  private reports: OutgoingRecord[] = [];
  private bytes = 0;
  private breathedAt = performance.now();

  constructor(private readonly bus: Bus) {}

  deliver(record: OutgoingRecord): void {
    this.deliveries.push(record);
    this.bytes += record.value.length;
  }

  report(record: OutgoingRecord): void {
    this.reports.push(record);
    this.bytes += record.value.length;
  }

  /** Between two renderings: flushes if it is full, and lets requests and heartbeats through if it has been a while. */
  async breathe(): Promise<void> {
    if (this.bytes > FLUSH_BYTES) await this.flush();
    if (performance.now() - this.breathedAt < BREATH_MS) return;
    await setImmediate();
    this.breathedAt = performance.now();
  }

  async flush(): Promise<void> {
    const { deliveries, reports } = this;
    [this.deliveries, this.reports, this.bytes] = [[], [], 0];
    await this.bus.publish(deliveries);
    await this.bus.publish(reports);
  }
}
