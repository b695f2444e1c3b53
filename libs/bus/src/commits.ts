import { Batcher } from '@hookyard/async';
import type { Consumer, TopicPartitionOffset } from 'kafkajs';
import type { Logger } from 'pino';
import { fromKafka } from './deadline.js';

const INTERVAL_MS = 500;
const DEADLINE_MS = 3000;

/** Commits handled offsets twice a second. A lost commit only means that some records come again. */
export class Commits {
  private readonly handled = new Map<string, TopicPartitionOffset>();
  private readonly batcher = new Batcher<null>(() => this.commit(), { lingerMs: INTERVAL_MS });

  /** Each commit first waits for `durable`, which resolves once all that has been handled would survive a crash. */
  constructor(
    private readonly consumer: Pick<Consumer, 'commitOffsets'>,
    private readonly durable: () => Promise<void> | undefined,
    private readonly log: Logger,
  ) {}

  mark(topic: string, partition: number, lastOffset: string): void {
    if (this.handled.size === 0) void this.batcher.add(null);
    this.handled.set(`${topic}/${partition}`, { topic, partition, offset: String(Number(lastOffset) + 1) });
  }

  flush(): Promise<void> {
    return this.batcher.add(null, true);
  }

  private async commit(): Promise<void> {
    const offsets = [...this.handled.values()];
    this.handled.clear();
    await this.durable();
    if (offsets.length === 0) return;
    await fromKafka(this.consumer.commitOffsets(offsets), DEADLINE_MS).catch((error: unknown) =>
      this.log.debug({ err: error }, 'A commit failed.'),
    );
  }
}
