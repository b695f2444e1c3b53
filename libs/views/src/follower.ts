import { Batcher } from '@hookyard/async';
import { type Bus, type Consumer, fromKafka } from '@hookyard/bus';
import type { IncomingRecord, RecordType } from '@hookyard/contracts';
import type { Logger } from 'pino';

const CATCH_UP_MS = 4000;

/** How far behind a view may be when it checks a key or a link. A revoked one therefore stops working within a second. */
export const FRESH_MS = 500;

/** Applies the records of a compacted, one-partition topic to a view, and tracks the offset that it has reached. */
export class Follower<Change> {
  private readonly consumer: Consumer;
  private readonly syncs = new Batcher<null>(() => this.catchUp(), { failTogether: true });
  private position = 0;
  private syncedAt = -Infinity;
  private onProgress = (): void => undefined;

  constructor(
    private readonly bus: Bus,
    private readonly log: Logger,
    private readonly type: RecordType<Change>,
    private readonly apply: (change: Change, at: string) => void,
  ) {
    this.consumer = bus.subscribe({
      group: null,
      topics: [type.topic],
      handle: (records) => this.applyAll(records),
    });
  }

  /** Resolves once every change that had been answered before this call is in the view. */
  sync(): Promise<void> {
    return this.syncs.add(null);
  }

  /** Makes sure that the view is no more than `ms` behind, without asking Kafka on every call. */
  async syncedWithin(ms: number): Promise<void> {
    if (performance.now() - this.syncedAt > ms) await this.sync();
  }

  stop(): Promise<void> {
    return this.consumer.stop();
  }

  private async catchUp(): Promise<void> {
    const askedAt = performance.now();
    const end = await this.bus.endOffset(this.type.topic);
    if (this.position < end) {
      const reached = new Promise<void>((resolve) => {
        this.onProgress = () => {
          if (this.position >= end) resolve();
        };
      });
      await fromKafka(reached, CATCH_UP_MS);
    }
    this.syncedAt = askedAt;
  }

  private applyAll(records: IncomingRecord[]): void {
    for (const { value, offset, at } of records) {
      try {
        this.apply(this.type.decode(value).head, at);
      } catch (error) {
        this.log.error({ err: error, offset }, `Skipped a record of ${this.type.topic} that cannot be read.`);
      }
      this.position = Math.max(this.position, offset + 1);
    }
    this.onProgress();
  }
}
