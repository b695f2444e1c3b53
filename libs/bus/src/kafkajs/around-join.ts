import kafkajs, { type PartitionAssigner } from 'kafkajs';
import ConsumerGroup from 'kafkajs/src/consumer/consumerGroup.js';

/** Runs in place of each join of a consumer's group, and must call `join`. */
export type AroundJoin = (join: () => Promise<void>) => Promise<void>;

const hooks = new WeakMap<object, AroundJoin>();

/** KafkaJS's own round-robin assigner, which also carries the hook of the consumer that is given it. */
export function assignerWith(aroundJoin: AroundJoin): PartitionAssigner {
  return (config) => {
    const assigner = kafkajs.PartitionAssigners.roundRobin(config);
    hooks.set(assigner, aroundJoin);
    return assigner;
  };
}

/**
 * Lets a consumer finish its work before it gives up its partitions. KafkaJS announces a rebalance and rejoins at once,
 * so the next owner could start from an offset that the last one was about to commit. It also rejoins after some fetch
 * errors without any announcement, and goes on fetching under its old membership if that join fails.
 *
 * Upstream: KafkaJS has no listener that a rebalance waits for, as Java's `onPartitionsRevoked` is.
 * Test: test/kafka/handover.test.ts
 */
export function patchAroundJoin(): void {
  const { joinAndSync } = ConsumerGroup.prototype;
  ConsumerGroup.prototype.joinAndSync = function (): Promise<void> {
    const join = (): Promise<void> => joinAndSync.call(this);
    return hooks.get(this.assigners[0])?.(join) ?? join();
  };
}
