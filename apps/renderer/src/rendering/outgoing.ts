import type { Bus } from '@hookyard/bus';
import type { OutgoingRecord } from '@hookyard/contracts';

const FLUSH_BYTES = 8 * 2 ** 20;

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
