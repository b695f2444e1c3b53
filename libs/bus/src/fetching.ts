import Fetch, { type FetchArguments } from 'kafkajs/src/protocol/requests/fetch/index.js';
import { Cursor } from './cursor.js';
import { type BatchMessage, readBatches } from './read-batches.js';

const VERSION = 11;
const NO_REPLICA = -1;
const READ_COMMITTED = 1;

interface FetchedPartition {
  partition: number;
  errorCode: number;
  highWatermark: string;
  preferredReadReplica: number;
  messages: BatchMessage[];
}

export interface Fetched {
  clientSideThrottleTime: number;
  responses: { topicName: string; partitions: FetchedPartition[] }[];
}

/** Outside any fetch session, and of committed records only. */
function writeFetch({ maxWaitTime, minBytes, maxBytes, topics }: FetchArguments): Buffer {
  let size = 35;
  for (const { topic, partitions } of topics) size += 6 + topic.length + 28 * partitions.length;
  // The fields that are skipped are -1: no replica, no session's epoch, no leader's epoch, no log start.
  const request = Buffer.allocUnsafe(size).fill(0xff);
  let at = 4;
  for (const field of [maxWaitTime, minBytes, maxBytes]) at = request.writeInt32BE(field, at);
  at = request.writeInt32BE(0, request.writeInt8(READ_COMMITTED, at)) + 4;
  at = request.writeInt32BE(topics.length, at);
  for (const { topic, partitions } of topics) {
    at = request.writeInt16BE(topic.length, at);
    at = request.writeInt32BE(partitions.length, at + request.write(topic, at));
    for (const wanted of partitions) {
      at = request.writeBigInt64BE(
        BigInt(wanted.fetchOffset),
        request.writeInt32BE(wanted.partition, at) + 4,
      );
      at = request.writeInt32BE(wanted.maxBytes, at + 8);
    }
  }
  // No topics to forget, and no rack.
  return request.fill(0, at);
}

/** A partition that has nothing to say is left out. Most have not, and KafkaJS would spend as much on each as on a batch. */
async function readPartitions(cursor: Cursor): Promise<FetchedPartition[]> {
  const partitions: FetchedPartition[] = [];
  for (let left = cursor.int32(); left > 0; left--) {
    const [partition, errorCode, highWatermark] = [cursor.int32(), cursor.int16(), String(cursor.int64())];
    const aborted = cursor.skip(16).list(() => ({ producer: cursor.int64(), firstOffset: cursor.int64() }));
    const preferredReadReplica = cursor.int32();
    const size = cursor.int32();
    if (size <= 0 && errorCode === 0 && preferredReadReplica === NO_REPLICA) continue;
    const messages = await readBatches(cursor.bytes(Math.max(size, 0)) as Buffer, aborted);
    partitions.push({
      partition,
      errorCode,
      highWatermark,
      preferredReadReplica,
      messages,
    });
  }
  return partitions;
}

async function readFetched(bytes: Buffer): Promise<Fetched> {
  const cursor = new Cursor(bytes);
  const fetched: Fetched = { clientSideThrottleTime: cursor.int32(), responses: [] };
  for (let left = cursor.skip(6).int32(); left > 0; left--) {
    const topicName = String(cursor.bytes(cursor.int16()));
    fetched.responses.push({ topicName, partitions: await readPartitions(cursor) });
  }
  return fetched;
}

// KafkaJS makes two buffers for each partition that it asks about, and several sums in BigInt for each record.
const { protocol } = Fetch;
Fetch.protocol = (chosen) => (args) => {
  if (chosen.version !== VERSION) throw new Error('Hookyard needs Kafka 2.3 or later.');
  const made = protocol(chosen)(args);
  made.request.encode = () => {
    const buffer = writeFetch(args);
    return { buffer, buf: buffer };
  };
  return { ...made, response: { parse: made.response.parse, decode: readFetched } };
};
