import { setImmediate } from 'node:timers/promises';
import type { Bus } from '@hookyard/bus';
import { digestOf, type OutgoingRecord, SAME_AS_DATA } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import type { Reports } from './reports.js';

const FLUSH_BYTES = 2 ** 19;
/** Each turn of the event loop moves every open request on by one step, so long turns would starve the sending. */
const YIELD_EVERY_MS = 3;

export function bodyDigestOf(body: Json | null, data: Json | undefined): string | null {
  return body && (body === data ? SAME_AS_DATA : digestOf(body.bytes));
}

/**
 * Buffers the records that a batch publishes, up to a bounded size. The reports for the log follow once Kafka has
 * the deliveries, so that the log never shows a delivery that has yet to be requested.
 */
export class OutputBuffer {
  private deliveries: OutgoingRecord[] = [];
  private reports: OutgoingRecord[] = [];
  private bytes = 0;
  private writing: Promise<void> | undefined;
  private yieldedAt = performance.now();

  constructor(
    private readonly bus: Bus,
    private readonly laterReports: Reports,
  ) {}

  deliver(record: OutgoingRecord): void {
    this.deliveries.push(record);
    this.bytes += record.value.length;
  }

  report(record: OutgoingRecord): void {
    this.reports.push(record);
    this.bytes += record.value.length;
  }

  /** Called between renderings. It starts to write a full buffer, and now and then yields to HTTP requests and heartbeats. */
  async checkpoint(): Promise<void> {
    if (this.bytes > FLUSH_BYTES) await this.startWriting();
    if (performance.now() - this.yieldedAt < YIELD_EVERY_MS) return;
    await setImmediate();
    this.yieldedAt = performance.now();
  }

  /** Resolves once Kafka has the deliveries, and the reports are on their way. */
  async flush(): Promise<void> {
    await this.startWriting();
    await this.writing;
  }

  /** Rendering goes on during a write. The next write starts only if that one succeeded, so that no record overtakes a lost one. */
  private async startWriting(): Promise<void> {
    await this.writing;
    const { deliveries, reports } = this;
    this.writing = this.bus.publish(deliveries).then(() => this.laterReports.add(reports));
    // A failure is thrown where the write is next awaited.
    this.writing.catch(() => undefined);
    [this.deliveries, this.reports, this.bytes] = [[], [], 0];
  }
}
