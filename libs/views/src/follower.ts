import { type Bus, type Consumer, fromKafka } from '@hookyard/bus';
import type { IncomingRecord, RecordType } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { Freshness } from './freshness.js';

const CATCH_UP_MS = 4000;

/** How far behind a view may be when it checks a key or a link. A revoked one therefore stops working within a second. */
export const FRESH_MS = 500;

/** Applies the records of a compacted, one-partition topic to a view, and tracks the offset that it has reached. */
export class Follower<Change> {
  private readonly consumer: Consumer;
  private readonly freshness = new Freshness(() => this.catchUp());
  private position = 0;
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

  /** Resolves once every change that Kafka had before this call is in the view. */
  sync(): Promise<void> {
    return this.freshness.sync();
  }

  /** Makes sure that the view is no more than `ms` behind. It returns a promise only if the caller must wait. */
  syncedWithin(ms: number): Promise<void> | undefined {
    return this.freshness.within(ms);
  }

  stop(): Promise<void> {
    return this.consumer.stop();
  }

  private async catchUp(): Promise<void> {
    const end = await this.bus.endOffset(this.type.topic);
    if (this.position < end) {
      const reached = new Promise<void>((resolve) => {
        this.onProgress = () => {
          if (this.position >= end) resolve();
        };
      });
      await fromKafka(reached, CATCH_UP_MS);
    }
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
