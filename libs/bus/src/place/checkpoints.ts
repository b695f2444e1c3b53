import type { Place, Topic } from '@hookyard/contracts';
import type { Progress } from '../backlog/progress.js';
import type { Span } from '../span.js';

/** How far a group has handled one partition. */
export interface Position extends Progress {
  topic: Topic;
  partition: number;
}

/** A record that had been handled. If the topic has another at its offset, the topic is not the one that was read. */
export type Witness = Pick<Place, 'offset' | 'at'>;

export interface WitnessedPosition extends Position {
  witness: Witness | null;
}

/** A position as Kafka has it. The serial is that of its checkpoint, and 0 if an operator or an earlier version set it. */
export interface Commit extends Position {
  serial: number;
}

/** A position as the consumer's own database has it. Each save raises its serial. */
export type Checkpoint = WitnessedPosition & Commit;

/**
 * A second copy of a group's commits, in the database that its handler writes to. Each is saved before it is committed. So
 * a commit with a higher serial shows that the database has gone back in time, and a group whose commits have expired
 * still knows its place.
 */
export interface Checkpoints {
  /** Resolves once the database may be used. The signal that it gives aborts when the database may have lost writes. */
  whenUsable(stopping: AbortSignal): Promise<AbortSignal>;
  load(): Promise<Checkpoint[]>;
  save(positions: WitnessedPosition[]): Promise<Commit[]>;
  /** Is told that some commits are ahead. It throws unless the group may simply read again from its checkpoints. */
  foundBehind(): void;
  /** Kafka has removed these records before the group had handled them. */
  reportLoss(span: Span): Promise<void>;
}

/** A partition's name as one text. The renderer's set-aside events are stored under it, so its form must stay. */
export function partitionKey({ topic, partition }: Pick<Position, 'topic' | 'partition'>): string {
  return `${topic}/${partition}`;
}

export function byPartition<Item extends Pick<Position, 'topic' | 'partition'>>(
  items: Item[],
): Map<string, Item> {
  return new Map(items.map((item) => [partitionKey(item), item]));
}

/** Whether Kafka has a commit whose checkpoint the database has lost, and with it the writes that the commit stood for. */
export function isAhead(commit: Commit | undefined, checkpoint: Checkpoint | undefined): boolean {
  return (commit?.serial ?? 0) > (checkpoint?.serial ?? 0);
}
