import { Batcher, NEVER, retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import type { OutgoingRecord } from '@hookyard/contracts';
import { Log } from '@hookyard/platform';
import { Inject, Injectable } from '@nestjs/common';

const LINGER_MS = 50;
const MAX_WAITING_BYTES = 4 * 2 ** 20;

/**
 * Publishes the renderer's reports for the log, in batches. No delivery waits for a report, and at a low rate each would
 * cost the broker a disk sync of its own. An event's offset is not committed before Kafka has its report.
 */
@Injectable()
export class Reports {
  private readonly batcher = new Batcher<OutgoingRecord[]>((added) => this.publish(added.flat()), {
    lingerMs: LINGER_MS,
  });
  private waitingBytes = 0;

  constructor(
    private readonly bus: Bus,
    @Inject(Log) private readonly log: Log,
  ) {}

  /** Resolves at once, unless too many reports are waiting. Urgent ones do not wait for more to be added. */
  async add(records: OutgoingRecord[], { isUrgent = false } = {}): Promise<void> {
    if (records.length === 0) return;
    for (const { value } of records) this.waitingBytes += value.length;
    const isFull = this.waitingBytes > MAX_WAITING_BYTES;
    const published = this.batcher.add(records, isFull || isUrgent);
    if (isFull) await published;
  }

  /** Resolves once Kafka has all that has been added. */
  idle(): Promise<void> {
    return this.batcher.idle();
  }

  /** The same, without waiting for more to be added. */
  flush(): Promise<void> {
    return this.batcher.add([], true);
  }

  private async publish(records: OutgoingRecord[]): Promise<void> {
    await retryThroughOutage(() => this.bus.publish(records), this.log, NEVER);
    for (const { value } of records) this.waitingBytes -= value.length;
  }
}
