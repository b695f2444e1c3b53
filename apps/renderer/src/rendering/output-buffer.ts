import type { Bus } from '@hookyard/bus';
import { digestOf, type OutgoingRecord, SAME_AS_DATA } from '@hookyard/contracts';
import type { BodyBytes } from './build-parts.js';
import type { Reports } from './reports.js';

const FLUSH_BYTES = 2 ** 19;

/** The webhooks that share a rendering have the same bodies, which are then hashed once. */
const digests = new WeakMap<BodyBytes, string>();

export function bodyDigestOf(body: BodyBytes | null, data: BodyBytes | undefined): string | null {
  if (!body || body === data) return body && SAME_AS_DATA;
  let digest = digests.get(body);
  if (digest === undefined) digests.set(body, (digest = digestOf(body.bytes)));
  return digest;
}

/**
 * Buffers the records that a batch publishes, up to a bounded size. The reports for the log follow once Kafka has
 * the deliveries, so that the log never shows a delivery that has yet to be requested.
 */
export class OutputBuffer {
  private deliveries: OutgoingRecord[] = [];
  private reports: OutgoingRecord[] = [];
  private bytes = 0;
  private readonly whenFlushed: (() => void)[] = [];
  private writing: Promise<void> | undefined;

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

  /** Whether `startWriting` is due. */
  get isFull(): boolean {
    return this.bytes > FLUSH_BYTES;
  }

  /** Runs `count` after a flush that succeeds. Work that fails or is given up is done again, and must not count twice. */
  countLater(count: () => void): void {
    this.whenFlushed.push(count);
  }

  /** Resolves once Kafka has the deliveries, and the reports are on their way. It rejects if the signal has aborted by then. */
  async flush(signal?: AbortSignal): Promise<void> {
    await this.startWriting();
    await this.writing;
    signal?.throwIfAborted();
    for (const count of this.whenFlushed.splice(0)) count();
  }

  /** Rendering goes on during a write. The next write starts only if that one succeeded, so that no record overtakes a lost one. */
  async startWriting(): Promise<void> {
    await this.writing;
    const { deliveries, reports } = this;
    this.writing = this.bus.publish(deliveries).then(() => this.laterReports.add(reports));
    // A failure is thrown where the write is next awaited.
    this.writing.catch(() => undefined);
    [this.deliveries, this.reports, this.bytes] = [[], [], 0];
  }
}
