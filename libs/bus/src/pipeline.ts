import { Batcher, pause, retryThroughOutage } from '@hookyard/async';
import type { IncomingRecord } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { FETCH_BYTES, type Subscription } from './subscription.js';

const OWN_BYTES = 8 * 2 ** 20;
const OWN_RECORDS = 2000;

/** What one fetch, or one write of this process, brought of one partition. */
export interface Fetched {
  records: IncomingRecord[];
  /** Whether the partition had no more records. */
  caughtUp: boolean;
  /** Is called once the records have been handled. */
  onHandled: () => void;
}

/**
 * Stands between a consumer's fetches and its handler, so that the next records are fetched while the last are handled.
 * All that was fetched meanwhile becomes the handler's next batch.
 */
export class Pipeline {
  private readonly batcher = new Batcher<Fetched>((fetched) => this.handle(fetched));
  private waitingBytes = 0;
  private waitingRecords = 0;
  private unhandled = 0;
  private closed = false;

  /** After a failure that `onFailure` is told of, nothing more is handled, so no later offset is committed. */
  constructor(
    private readonly subscription: Subscription,
    private readonly onFailure: (error: Error) => void,
    private readonly stopping: AbortSignal,
    private readonly log: Logger,
  ) {}

  get busy(): boolean {
    return this.unhandled > 0;
  }

  /** Whether it is worth keeping more of the process's own records in memory. Those that are not kept are fetched later. */
  get hasRoom(): boolean {
    return this.waitingBytes < OWN_BYTES && this.waitingRecords < OWN_RECORDS;
  }

  /** Resolves when the consumer may fetch again. One that rests between batches fetches ahead only while it is behind. */
  add(fetched: Fetched): Promise<void> {
    const { fetchBytes = FETCH_BYTES, restMs } = this.subscription;
    this.unhandled++;
    this.waitingRecords += fetched.records.length;
    for (const { value } of fetched.records) this.waitingBytes += value.length;
    const handled = this.batcher.add(fetched);
    return this.waitingBytes >= fetchBytes || (restMs && fetched.caughtUp) ? handled : Promise.resolve();
  }

  /** Resolves once all that has been added is handled. */
  idle(): Promise<void> {
    return this.batcher.idle();
  }

  /** Drops the records that the handler has not been given yet. The next consumer fetches them again. */
  close(): void {
    this.closed = true;
  }

  private async handle(fetched: Fetched[]): Promise<void> {
    const { handle, restMs } = this.subscription;
    const records = fetched.flatMap((part) => part.records);
    [this.waitingBytes, this.waitingRecords] = [0, 0];
    const startedAt = performance.now();
    try {
      if (this.closed) return;
      if (records.length > 0) await retryThroughOutage(async () => handle(records), this.log, this.stopping);
      for (const { onHandled } of fetched) onHandled();
      const leftMs = (restMs?.(records.length) ?? 0) - (performance.now() - startedAt);
      if (leftMs > 0 && fetched.every(({ caughtUp }) => caughtUp)) await pause(leftMs, this.stopping);
    } catch (error) {
      this.close();
      this.onFailure(error as Error);
    } finally {
      this.unhandled -= fetched.length;
    }
  }
}
