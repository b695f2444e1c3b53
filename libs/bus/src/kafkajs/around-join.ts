import kafkajs, { type PartitionAssigner, type TopicPartitionOffsetAndMetadata } from 'kafkajs';
import ConsumerGroup from 'kafkajs/src/consumer/consumerGroup.js';

/** What a hook may do with its group. KafkaJS's consumer neither commits nor leaves until its first join has returned. */
export interface GroupHandle {
  join: () => Promise<void>;
  leave: () => Promise<void>;
  heartbeat: () => Promise<void>;
  commit: (offsets: TopicPartitionOffsetAndMetadata[]) => Promise<void>;
}

export interface GroupHooks {
  /** Runs in place of each join of the group, and must call `join`. */
  aroundJoin: (group: GroupHandle) => Promise<void>;
  /** Runs when a partition no longer has the offset that was fetched, in place of a jump to its start. */
  onOutOfRange?: (error: Error) => void;
}

/** The methods of a `ConsumerGroup` that this patch uses beside `joinAndSync`. */
interface Group extends ConsumerGroup {
  leave: () => Promise<void>;
  heartbeat: (options: { interval: number }) => Promise<void>;
  commitOffsets: (offsets: { topics: { topic: string; partitions: object[] }[] }) => Promise<void>;
  recoverFromOffsetOutOfRange: (this: Group, error: Error) => Promise<void>;
}

const hooks = new WeakMap<object, GroupHooks>();

/** KafkaJS's own round-robin assigner, which also carries the hooks of the consumer that is given it. */
export function assignerWith(own: GroupHooks): PartitionAssigner {
  return (config) => {
    const assigner = kafkajs.PartitionAssigners.roundRobin(config);
    hooks.set(assigner, own);
    return assigner;
  };
}

function commit(group: Group, offsets: TopicPartitionOffsetAndMetadata[]): Promise<void> {
  const topics = [...new Set(offsets.map(({ topic }) => topic))];
  return group.commitOffsets({
    topics: topics.map((topic) => ({ topic, partitions: offsets.filter((each) => each.topic === topic) })),
  });
}

/**
 * Lets a consumer finish its work before it gives up its partitions. KafkaJS announces a rebalance and rejoins at once,
 * so the next owner could start from an offset that the last one was about to commit. It also rejoins after some fetch
 * errors without any announcement, and goes on fetching under its old membership if that join fails. And when
 * a partition no longer has an offset, it goes to the partition's start without a word, and overwrites the commit.
 *
 * Upstream: KafkaJS has no listener that a rebalance waits for, as Java's `onPartitionsRevoked` is.
 * Test: test/kafka/handover.test.ts, and test/e2e/lost-place.slow.test.ts
 */
export function patchAroundJoin(): void {
  const prototype = ConsumerGroup.prototype as Group;
  const { joinAndSync, recoverFromOffsetOutOfRange } = prototype;
  prototype.joinAndSync = function (): Promise<void> {
    const group = this as Group;
    const join = (): Promise<void> => joinAndSync.call(group);
    const heartbeat = (): Promise<void> => group.heartbeat({ interval: 0 });
    const own = hooks.get(group.assigners[0]);
    return own
      ? own.aroundJoin({
          join,
          heartbeat,
          leave: () => group.leave(),
          commit: (offsets) => commit(group, offsets),
        })
      : join();
  };
  prototype.recoverFromOffsetOutOfRange = async function (error): Promise<void> {
    const onOutOfRange = hooks.get(this.assigners[0])?.onOutOfRange;
    if (!onOutOfRange) return recoverFromOffsetOutOfRange.call(this, error);
    onOutOfRange(error);
    throw error;
  };
}
