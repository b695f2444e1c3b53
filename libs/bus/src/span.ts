import type { Topic } from '@hookyard/contracts';

/** A range of offsets in one partition. `to` is exclusive. */
export interface Span {
  topic: Topic;
  partition: number;
  from: number;
  to: number;
}
