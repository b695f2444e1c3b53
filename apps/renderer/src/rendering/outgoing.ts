import type { Bus } from '@hookyard/bus';
import { digestOf, type OutgoingRecord, SAME_AS_DATA } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';

const FLUSH_BYTES = 8 * 2 ** 20;

export function bodyDigestOf(body: Json | null, data: Json | undefined): string | null {
  return body && (body === data ? SAME_AS_DATA : digestOf(body.bytes));
}

/** What a batch writes, in bounded memory. Reports follow the deliveries, so a document never reads done early. */
export class Outgoing {
  private deliveries: OutgoingRecord[] = [];
  private reports: OutgoingRecord[] = [];
  private bytes = 0;

  constructor(private readonly bus: Bus) {}

  deliver(record: OutgoingRecord): void {
    this.deliveries.push(record);
    this.bytes += record.value.length;
  }

  report(record: OutgoingRecord): void {
    this.reports.push(record);
    this.bytes += record.value.length;
  }

  async flushIfFull(): Promise<void> {
    if (this.bytes > FLUSH_BYTES) await this.flush();
  }

  async flush(): Promise<void> {
    const { deliveries, reports } = this;
    [this.deliveries, this.reports, this.bytes] = [[], [], 0];
    await this.bus.publish(deliveries);
    await this.bus.publish(reports);
  }
}
