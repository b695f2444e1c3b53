import type { Topic } from '@hookyard/contracts';
import { firstUnhandled } from '../backlog/progress.js';
import { fromKafka } from '../deadline.js';
import type { Offsets } from '../kafkajs/index.js';
import type { Positions } from '../positions.js';
import type { Span } from '../span.js';
import { byPartition, type Checkpoint, partitionKey, type Witness } from './checkpoints.js';
import { findPlace, type FoundPlace, type Known, type PartitionReader } from './find-place.js';

const DEADLINE_MS = 10_000;

export type WithPositions = <Result>(work: (positions: Positions) => Promise<Result>) => Promise<Result>;

/** Reads from Kafka what `findPlace` needs, for a group's partitions. */
export class Places implements PartitionReader {
  constructor(
    private readonly withPositions: WithPositions,
    private readonly offsets: Pick<Offsets, 'fetch'>,
  ) {}

  /** The commits are read first, because a checkpoint is saved before its commit and must not seem to be behind it. */
  async find(
    group: string,
    topics: readonly Topic[],
    loadCheckpoints: () => Promise<Checkpoint[]>,
    isWanted: (span: Span) => boolean = () => true,
  ): Promise<(Known & FoundPlace)[]> {
    const [commits, checkpoints, spans] = await this.withPositions(
      async (positions) =>
        [
          byPartition(await positions.commits(group, topics)),
          byPartition(await loadCheckpoints()),
          await positions.spans(topics),
        ] as const,
    );
    const found: (Known & FoundPlace)[] = [];
    for (const span of spans.filter(isWanted)) {
      const key = partitionKey(span);
      const known = { span, commit: commits.get(key), checkpoint: checkpoints.get(key) };
      found.push({ ...known, ...(await findPlace(known, this)) });
    }
    return found;
  }

  /** A record from just before a position. The very last offset may be the end mark of a producer's transaction. */
  async witnessOf({ span, position }: Known & FoundPlace): Promise<Witness | null> {
    const first = firstUnhandled(position);
    const record =
      first > span.from ? await this.recordFrom(span, Math.max(span.from, first - 2)) : undefined;
    return record && record.offset < first ? record : null;
  }

  async recordFrom(
    { topic, partition }: Pick<Span, 'topic' | 'partition'>,
    offset: number,
  ): Promise<Witness | undefined> {
    for (let next = offset; ;) {
      const fetched = await fromKafka(this.offsets.fetch({ topic, partition, offset: next }, 1), DEADLINE_MS);
      if (!fetched) return undefined;
      const [record] = fetched.records;
      if (record) return { offset: record.offset, at: record.at };
      // That batch was the end mark of a transaction, or part of an aborted one.
      next = fetched.next;
    }
  }

  async offsetAfter({ topic, partition, from }: Span, at: string): Promise<number> {
    const spans = await this.withPositions((positions) => positions.spans([topic], Date.parse(at) + 1));
    return spans.find((span) => span.partition === partition)?.from ?? from;
  }
}
