import { Batcher } from '@hookyard/async';
import type { Consumer, TopicPartitionOffsetAndMetadata } from 'kafkajs';
import type { Logger } from 'pino';
import { fromKafka } from './deadline.js';

const INTERVAL_MS = 500;
const DEADLINE_MS = 3000;

/** Commits what has been handled twice a second. A lost commit only means that some records come again. */
export class Commits {
  /** What each partition's last commit held. */
  private readonly committed = new Map<string, string>();
  private readonly batcher = new Batcher<null>(() => this.commit(), { lingerMs: INTERVAL_MS });

  /** Each commit first waits for `durable`, which resolves once all that has been handled would survive a crash. */
  constructor(
    private readonly consumer: Pick<Consumer, 'commitOffsets'>,
    private readonly handled: () => TopicPartitionOffsetAndMetadata[],
    private readonly durable: () => Promise<void> | undefined,
    private readonly log: Logger,
  ) {}

  /** Makes sure that a commit follows soon. */
  schedule(): void {
    void this.batcher.add(null);
  }

  /** Commits now, before the partitions are given up. */
  async flush(): Promise<void> {
    await this.batcher.add(null, true);
    this.committed.clear();
  }

  private async commit(): Promise<void> {
    const changed = this.handled()
      .map((offset) => ({ offset, key: `${offset.topic}/${offset.partition}`, text: JSON.stringify(offset) }))
      .filter(({ key, text }) => this.committed.get(key) !== text);
    await this.durable();
    if (changed.length === 0) return;
    try {
      await fromKafka(this.consumer.commitOffsets(changed.map(({ offset }) => offset)), DEADLINE_MS);
      for (const { key, text } of changed) this.committed.set(key, text);
    } catch (error) {
      this.log.debug({ err: error }, 'A commit failed.');
    }
  }
}
