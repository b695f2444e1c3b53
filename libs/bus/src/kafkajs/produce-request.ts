import type { Message } from 'kafkajs';
import Produce, { type ProduceArguments } from 'kafkajs/src/protocol/requests/produce/index.js';
import { encoded } from './encoded.js';
import { joinWithRoom } from './request-room.js';
import { type KeyGroup, writeBatch } from './write-batch.js';

/** KafkaJS chooses a partition for this as for one message. The patch then writes a record for each of its `records`. */
export type KeyMessage = Message & KeyGroup;

function int32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeInt32BE(value);
  return bytes;
}

/** A request of ordinary messages, such as the one that checks a user's rights, is left to KafkaJS. */
function isOfKeyMessages(args: ProduceArguments<object>): args is ProduceArguments<KeyMessage> {
  return 'records' in (args.topicData[0]?.partitions[0]?.messages[0] ?? {});
}

/** The body of a Produce request, which is the same in versions 3 to 7. */
function* partsOf({ acks, timeout, topicData }: ProduceArguments<KeyMessage>): Generator<Buffer> {
  const noTransaction = Buffer.from([0xff, 0xff]);
  yield* [noTransaction, int32(acks).subarray(2), int32(timeout), int32(topicData.length)];
  for (const { topic, partitions } of topicData) {
    yield* [int32(topic.length).subarray(2), Buffer.from(topic), int32(partitions.length)];
    for (const { partition, messages } of partitions) {
      const batch = writeBatch(messages, Date.now());
      yield* [int32(partition), int32(batch.length), batch];
    }
  }
}

/**
 * Writes Produce requests with `writeBatch`. This patch is only for speed: the broker stores the same records without it.
 * KafkaJS copies each value through a chain of nested encoders, and computes the checksum in JavaScript.
 *
 * Upstream: no open issue was found. https://github.com/tulios/kafkajs/issues/383 is about the same copying, and was closed
 * with a part of it removed.
 * Test: test/kafka/produce-request.test.ts
 */
export function patchProduceRequest(): void {
  const { protocol } = Produce;
  Produce.protocol = (version) => (args) => {
    const exchange = protocol(version)(args);
    if (isOfKeyMessages(args)) exchange.request.encode = () => encoded(joinWithRoom([...partsOf(args)]));
    return exchange;
  };
}

export function keyMessage(key: string): KeyMessage {
  return { key: Buffer.from(key), value: null, records: [] };
}
