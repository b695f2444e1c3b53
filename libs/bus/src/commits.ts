import type { Consumer, TopicPartitionOffset } from 'kafkajs';
import type { Logger } from 'pino';
import { fromKafka } from './deadline.js';

const INTERVAL_MS = 250;
const DEADLINE_MS = 3000;

/** Commits handled offsets a few times a second. A lost commit only means that some records come again. */
export class Commits {
  private readonly handled = new Map<string, TopicPartitionOffset>();
  private timer: NodeJS.Timeout | undefined;
  private last: Promise<void> = Promise.resolve();

  constructor(
    private readonly consumer: Consumer,
    private readonly log: Logger,
  ) {}

  mark(topic: string, partition: number, lastOffset: string): void {
    this.handled.set(`${topic}/${partition}`, { topic, partition, offset: String(Number(lastOffset) + 1) });
    this.timer ??= setTimeout(() => void this.flush(), INTERVAL_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const offsets = [...this.handled.values()];
    this.handled.clear();
    if (offsets.length === 0) return this.last;
    this.last = fromKafka(this.consumer.commitOffsets(offsets), DEADLINE_MS).catch((error: unknown) =>
      this.log.debug({ err: error }, 'A commit failed.'),
    );
    return this.last;
  }
}
