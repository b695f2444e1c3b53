import type { Message } from 'kafkajs';
import Produce, { type ProduceArguments } from 'kafkajs/src/protocol/requests/produce/index.js';
import { encodeRecordBatch, type Run } from './record-batch.js';

/** KafkaJS routes this as one message, and it goes on the wire as all of its values. */
export type RunMessage = Message & Run;

function int32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeInt32BE(value);
  return bytes;
}

function* partsOf({ acks, timeout, topicData }: ProduceArguments<RunMessage>): Generator<Buffer> {
  const noTransaction = Buffer.from([0xff, 0xff]);
  yield* [noTransaction, int32(acks).subarray(2), int32(timeout), int32(topicData.length)];
  for (const { topic, partitions } of topicData) {
    yield* [int32(topic.length).subarray(2), Buffer.from(topic), int32(partitions.length)];
    for (const { partition, messages } of partitions) {
      const batch = encodeRecordBatch(messages, Date.now());
      yield* [int32(partition), int32(batch.length), batch];
    }
  }
}

// KafkaJS copies each byte eight times and sums it in JavaScript, which took a fifth of a busy process.
const { protocol } = Produce;
Produce.protocol = (version) => (args) => {
  const made = protocol(version)(args);
  if (!args.topicData[0]?.partitions[0]?.messages[0]?.values) return made;
  made.request.encode = () => {
    const buffer = Buffer.concat([...partsOf(args)]);
    return { buffer, buf: buffer };
  };
  return made;
};

export function runMessage(key: string): RunMessage {
  return { key: Buffer.from(key), value: null, values: [] };
}
