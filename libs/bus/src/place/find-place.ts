import { firstUnhandled, type Progress, progressFrom } from '../backlog/progress.js';
import type { Span } from '../span.js';
import { type Checkpoint, type Commit, isAhead, type Position, type Witness } from './checkpoints.js';

/** What is known of one partition when a consumer is given it. `span` is what the partition holds now. */
export interface Known {
  span: Span;
  commit: Commit | undefined;
  checkpoint: Checkpoint | undefined;
}

export interface PartitionReader {
  /** The first record at or after an offset. */
  recordFrom(span: Span, offset: number): Promise<Witness | undefined>;
  /** The offset of the first record that was written after a time, or else the partition's end. */
  offsetAfter(span: Span, at: string): Promise<number>;
}

export interface FoundPlace {
  position: Position;
  /** The records that were not yet handled and are no longer in Kafka. */
  lost: Span | undefined;
}

async function lastProgress({ span, commit, checkpoint }: Known, reader: PartitionReader): Promise<Progress> {
  const from = (offset: number): Progress => ({ handledTo: offset, behind: [] });
  const last = commit && !isAhead(commit, checkpoint) ? commit : checkpoint;
  if (!last) return from(span.from);
  if (commit && last.handledTo <= span.to) return last;
  // Kafka has forgotten the group, or the partition has become shorter. The offsets may be those of another cluster.
  const witness = checkpoint?.witness;
  if (!witness) return last.handledTo <= span.from ? last : from(span.from);
  if (last.handledTo <= span.to) {
    const found = witness.offset < span.from ? witness : await reader.recordFrom(span, witness.offset);
    if (found?.offset === witness.offset && found.at === witness.at) return last;
  }
  return from(await reader.offsetAfter(span, witness.at));
}

/** Decides where a group goes on in a partition: at its commit, or at its checkpoint if the commit is gone or ahead. */
export async function findPlace(known: Known, reader: PartitionReader): Promise<FoundPlace> {
  const { topic, partition, from: oldest } = known.span;
  const progress = await lastProgress(known, reader);
  // What an operator has had the group read a second time is not lost.
  const { commit, checkpoint } = known;
  const readBefore = commit?.serial === 0 && checkpoint ? firstUnhandled(checkpoint) : 0;
  const first = Math.max(firstUnhandled(progress), readBefore);
  return {
    position: { topic, partition, ...progressFrom(progress, oldest) },
    lost: first < oldest ? { topic, partition, from: first, to: oldest } : undefined,
  };
}
