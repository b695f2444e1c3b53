import type { IncomingRecord, Topic } from '@hookyard/contracts';
import { inflate } from './codecs.js';
import { Cursor } from './cursor.js';

/** On a topic that keeps producers' timestamps, one may be any number at all. */
const LATEST = Date.UTC(9999, 0);
const EMPTY = Buffer.alloc(0);
/** A batch's first offset and its length, which counts what follows them. */
const PREFIX_BYTES = 12;
const [CODEC, APPEND_TIME, IN_TRANSACTION, CONTROL] = [0x07, 0x08, 0x10, 0x20];

/** A record batch, shaped so that KafkaJS takes it for one message and drops it if its transaction was aborted. */
export interface BatchMessage {
  /** That of its last record. */
  offset: string;
  /** Only a transaction's marker has one. */
  key: Buffer | null;
  isControlRecord: boolean;
  batchContext: { producerId: string; inTransaction: boolean };
  firstOffset: number;
  firstTime: number;
  appendTime: number | undefined;
  count: number;
  records: Buffer;
}

async function readBatch(batch: Buffer): Promise<BatchMessage> {
  const cursor = new Cursor(batch);
  const firstOffset = cursor.int64();
  if (batch[16] !== 2) throw new Error(`Offset ${firstOffset} is in a format from before Kafka 0.11.`);
  const attributes = cursor.skip(13).int16();
  const [lastDelta, firstTime, lastTime] = [cursor.int32(), cursor.int64(), cursor.int64()];
  const producerId = String(cursor.int64());
  const count = cursor.skip(6).int32();
  const records = await inflate(attributes & CODEC, batch.subarray(cursor.at));
  const message: BatchMessage = {
    offset: String(firstOffset + lastDelta),
    key: null,
    isControlRecord: (attributes & CONTROL) !== 0,
    batchContext: { producerId, inTransaction: (attributes & IN_TRANSACTION) !== 0 },
    firstOffset,
    firstTime,
    appendTime: attributes & APPEND_TIME ? lastTime : undefined,
    count,
    records,
  };
  if (message.isControlRecord) message.key = recordsIn(message, '' as Topic, 0)[0]?.key ?? null;
  return message;
}

/** The whole batches in what was fetched of a partition. The broker cuts the last one off at the size asked for. */
export async function readBatches(fetched: Buffer): Promise<BatchMessage[]> {
  const batches: BatchMessage[] = [];
  for (let at = 0, end; at + PREFIX_BYTES <= fetched.length; at = end) {
    end = at + PREFIX_BYTES + fetched.readUInt32BE(at + 8);
    if (end <= fetched.length) batches.push(await readBatch(fetched.subarray(at, end)));
  }
  return batches;
}

function headersAt(cursor: Cursor): IncomingRecord['headers'] {
  const count = cursor.varint();
  if (count <= 0) return undefined;
  const text = (): string | undefined => cursor.bytes(cursor.varint())?.toString();
  const headers = new Map<string, string | undefined>();
  for (const [name = '', value] of cursor.list(() => [text(), text()], count))
    headers.set(name, headers.has(name) ? [headers.get(name), value].join() : value);
  return Object.fromEntries(headers);
}

function recordsIn(batch: BatchMessage, topic: Topic, partition: number): IncomingRecord[] {
  const cursor = new Cursor(batch.records);
  let [lastTime, at] = [NaN, ''];
  return cursor.list(() => {
    // Its length and attributes say nothing that is needed.
    cursor.varint();
    const ownTime = batch.firstTime + cursor.skip(1).varint();
    const time = batch.appendTime ?? ownTime;
    if (time !== lastTime) at = new Date(Math.min(Math.max((lastTime = time), 0), LATEST)).toISOString();
    const offset = batch.firstOffset + cursor.varint();
    const key = cursor.bytes(cursor.varint());
    const value = cursor.bytes(cursor.varint()) ?? EMPTY;
    return { topic, partition, offset, at, key, value, headers: headersAt(cursor) };
  }, batch.count);
}

/** The records from an offset on. The batch that holds it comes whole. */
export function recordsOf(
  { topic, partition, offset }: Pick<IncomingRecord, 'topic' | 'partition' | 'offset'>,
  batches: BatchMessage[],
  records: IncomingRecord[] = [],
): IncomingRecord[] {
  for (const batch of batches)
    for (const record of recordsIn(batch, topic, partition))
      if (record.offset >= offset) records.push(record);
  return records;
}
