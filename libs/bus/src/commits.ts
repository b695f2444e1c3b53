import { Batcher } from '@hookyard/async';
import type { IncomingRecord } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { firstUnhandled } from './backlog/progress.js';
import { fromKafka } from './deadline.js';
import { type Commit, partitionKey, type Position, type Witness } from './place/checkpoints.js';
import type { Subscription } from './subscription.js';

const INTERVAL_MS = 500;
const DEADLINE_MS = 5000;

export interface CommitTools {
  /** How far each partition has been handled. */
  handled: () => Position[];
  send: (commits: Commit[]) => Promise<void>;
  /** Once this aborts, what has been handled may have been lost, and is never committed. */
  voided: AbortSignal;
  log: Logger;
}

/** Commits what has been handled twice a second. A lost commit only means that some records come again. */
export class Commits {
  /** What each partition's last commit held. */
  private readonly committed = new Map<string, string>();
  /** The first and the latest record that were read of each partition. The latest may still be waiting. */
  private readonly read = new Map<string, [first: Witness, latest: Witness]>();
  private readonly batcher = new Batcher<null>(() => this.commit(), { lingerMs: INTERVAL_MS });
  private hasOtherWrites = false;

  constructor(
    private readonly subscription: Pick<Subscription, 'durable' | 'checkpoints'>,
    private readonly tools: CommitTools,
  ) {}

  /** The consumer starts at these positions, which need no commit. */
  start(positions: Position[]): void {
    for (const position of positions) this.committed.set(partitionKey(position), textOf(position));
  }

  noteRead(key: string, records: IncomingRecord[]): void {
    const [first, last] = [records[0], records.at(-1)];
    if (!first || !last) return;
    const earliest = this.read.get(key)?.[0] ?? { offset: first.offset, at: first.at };
    this.read.set(key, [earliest, { offset: last.offset, at: last.at }]);
  }

  /** Makes sure that a commit follows soon. */
  schedule(): void {
    void this.batcher.add(null);
  }

  /** The same even if no record has been handled, so that Kafka has a sign of the database's other writes. */
  noteOtherWrites(): void {
    this.hasOtherWrites = true;
    this.schedule();
  }

  /** Commits now, before the partitions are given up. */
  async flush(): Promise<void> {
    await this.batcher.add(null, true);
    this.committed.clear();
    this.read.clear();
  }

  private async commit(): Promise<void> {
    const handled = this.tools.handled();
    let due = handled.filter((position) => this.committed.get(partitionKey(position)) !== textOf(position));
    if (due.length === 0 && this.hasOtherWrites) due = handled.slice(0, 1);
    this.hasOtherWrites = false;
    await this.subscription.durable?.();
    if (due.length === 0 || this.tools.voided.aborted) return;
    const late = new AbortController();
    try {
      await fromKafka(this.store(due, late.signal), DEADLINE_MS);
      this.start(due);
    } catch (error) {
      late.abort();
      this.tools.log.debug({ err: error }, 'A commit failed.');
      this.noteOtherWrites();
    }
  }

  /** A save that is `late` is not committed, since another consumer may have the partition by then. */
  private async store(positions: Position[], late: AbortSignal): Promise<void> {
    const witnessed = positions.map((position) => {
      const read = this.read.get(partitionKey(position));
      return {
        ...position,
        witness: read?.findLast(({ offset }) => offset < firstUnhandled(position)) ?? null,
      };
    });
    const saved = await this.subscription.checkpoints?.save(witnessed);
    for (const signal of [late, this.tools.voided]) signal.throwIfAborted();
    await this.tools.send(saved ?? positions.map((position) => ({ ...position, serial: 0 })));
  }
}

function textOf({ handledTo, behind }: Position): string {
  return JSON.stringify([handledTo, behind]);
}
