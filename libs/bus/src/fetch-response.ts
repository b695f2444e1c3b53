import Fetch from 'kafkajs/src/protocol/requests/fetch/index.js';
import { Cursor } from './cursor.js';
import { type BatchMessage, readBatches } from './read-batches.js';

const VERSION = 11;
const NO_REPLICA = -1;

interface FetchedPartition {
  partition: number;
  errorCode: number;
  highWatermark: string;
  abortedTransactions: { producerId: string; firstOffset: string }[];
  preferredReadReplica: number;
  messages: BatchMessage[];
}

export interface Fetched {
  clientSideThrottleTime: number;
  responses: { topicName: string; partitions: FetchedPartition[] }[];
}

/** A partition that has nothing to say is left out. Most have not, and KafkaJS would spend as much on each as on a batch. */
async function readPartitions(cursor: Cursor): Promise<FetchedPartition[]> {
  const partitions: FetchedPartition[] = [];
  const long = (): string => String(cursor.int64());
  for (let left = cursor.int32(); left > 0; left--) {
    const [partition, errorCode, highWatermark] = [cursor.int32(), cursor.int16(), long()];
    const abortedTransactions = cursor.skip(16).list(() => ({ producerId: long(), firstOffset: long() }));
    const preferredReadReplica = cursor.int32();
    const size = cursor.int32();
    if (size <= 0 && errorCode === 0 && preferredReadReplica === NO_REPLICA) continue;
    const messages = await readBatches(cursor.bytes(Math.max(size, 0)) as Buffer);
    partitions.push({ partition, errorCode, highWatermark, abortedTransactions, preferredReadReplica, messages });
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

// KafkaJS does several sums in BigInt for each record, which took a tenth of a busy process.
const { protocol } = Fetch;
Fetch.protocol = (chosen) => (args) => {
  if (chosen.version !== VERSION) throw new Error('Hookyard needs Kafka 2.3 or later.');
  const made = protocol(chosen)(args);
  return { ...made, response: { parse: made.response.parse, decode: readFetched } };
};
