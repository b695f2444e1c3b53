import type { IncomingRecord, Topic } from '@hookyard/contracts';
import { inflate } from './codecs.js';
import { Cursor } from './cursor.js';

/** On a topic that keeps producers' timestamps, one may be any number at all. */
const LATEST = Date.UTC(9999, 0);
const EMPTY = Buffer.alloc(0);
/** A batch's first offset and its length, which counts what follows them. */
const PREFIX_BYTES = 12;
const [CODEC, APPEND_TIME, IN_TRANSACTION, CONTROL] = [0x07, 0x08, 0x10, 0x20];

const ABORT_MARKER = 0;

export interface AbortedTransaction {
  producer: number;
  firstOffset: number;
}

/** A record batch, which KafkaJS takes for one message. */
export interface BatchMessage {
  /** That of its last record. */
  offset: string;
  attributes: number;
  producer: number;
  firstOffset: number;
  firstTime: number;
  lastTime: number;
  count: number;
  records: Buffer;
}

async function readBatch(batch: Buffer): Promise<BatchMessage> {
  const cursor = new Cursor(batch);
  const firstOffset = cursor.int64();
  if (batch[16] !== 2) throw new Error(`Offset ${firstOffset} is in a format from before Kafka 0.11.`);
  const attributes = cursor.skip(13).int16();
  const [lastDelta, firstTime, lastTime] = [cursor.int32(), cursor.int64(), cursor.int64()];
  const producer = cursor.int64();
  const count = cursor.skip(6).int32();
  const records = await inflate(attributes & CODEC, batch.subarray(cursor.at));
  const offset = String(firstOffset + lastDelta);
  return { offset, attributes, producer, firstOffset, firstTime, lastTime, count, records };
}

/** Transactions' markers, and what was aborted, keep their offsets and lose their records. KafkaJS misses some when several overlap. */
function dropUncommitted(batches: BatchMessage[], aborted: AbortedTransaction[]): void {
  const latestFirst = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<number | undefined>();
  for (const batch of batches) {
    while ((latestFirst.at(-1)?.firstOffset ?? Infinity) <= Number(batch.offset))
      aborting.add(latestFirst.pop()?.producer);
    if (batch.attributes & CONTROL) {
      const [marker] = recordsIn(batch, '' as Topic, 0);
      if (marker?.key?.readInt16BE(2) === ABORT_MARKER) aborting.delete(batch.producer);
      batch.count = 0;
    } else if (batch.attributes & IN_TRANSACTION && aborting.has(batch.producer)) {
      batch.count = 0;
    }
  }
}

/** The whole batches in what was fetched of a partition. The broker cuts the last one off at the size asked for. */
export async function readBatches(fetched: Buffer, aborted: AbortedTransaction[]): Promise<BatchMessage[]> {
  const batches: BatchMessage[] = [];
  for (let at = 0, end; at + PREFIX_BYTES <= fetched.length; at = end) {
    end = at + PREFIX_BYTES + fetched.readUInt32BE(at + 8);
    if (end <= fetched.length) batches.push(await readBatch(fetched.subarray(at, end)));
  }
  dropUncommitted(batches, aborted);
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
    const time = batch.attributes & APPEND_TIME ? batch.lastTime : ownTime;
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
