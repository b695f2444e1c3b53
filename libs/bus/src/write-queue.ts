import { setImmediate } from 'node:timers/promises';
import type { OutgoingRecord } from '@hookyard/contracts';

const REQUEST_BYTES = 2 ** 20;
/** KafkaJS takes quadratic time to sort a request's keys into partitions, so a request holds no more records than this. */
const REQUEST_RECORDS = 2000;

interface Write {
  records: OutgoingRecord[];
  /** How many of its records have been put into requests. */
  taken: number;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/**
 * Joins writes into requests and keeps one request in flight, so records stay in order and callers share the broker's
 * disk sync. When a request fails, every waiting write fails too, so no record is written after an earlier one that was lost.
 */
export class WriteQueue {
  private waiting: Write[] = [];
  private draining: Promise<void> | undefined;

  constructor(private readonly send: (request: OutgoingRecord[]) => Promise<unknown>) {}

  /** Resolves as soon as the request that has the last of these records is answered. */
  write(records: OutgoingRecord[]): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ records, taken: 0, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  /** Resolves once no write is waiting. */
  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      // The callers that are about to write in this turn of the event loop join the request.
      await setImmediate();
      const { request, completed } = this.nextRequest();
      try {
        await this.send(request);
        for (const { resolve } of this.waiting.splice(0, completed)) resolve();
      } catch (error) {
        for (const { reject } of this.waiting.splice(0)) reject(error);
      }
    } while (this.waiting.length > 0);
    this.draining = undefined;
  }

  /** Takes the next request's records, and counts the writes that end in it. */
  private nextRequest(): { request: OutgoingRecord[]; completed: number } {
    const request: OutgoingRecord[] = [];
    let [bytes, completed] = [0, 0];
    for (const write of this.waiting) {
      for (let record; (record = write.records[write.taken]); write.taken++) {
        const isFull = request.length === REQUEST_RECORDS || bytes + record.value.length > REQUEST_BYTES;
        if (isFull && request.length > 0) return { request, completed };
        request.push(record);
        bytes += record.value.length;
      }
      completed++;
    }
    return { request, completed };
  }
}
