import type { IncomingRecord } from '@hookyard/contracts';
import { ATTRIBUTES, END_OF, HEADER_BYTES, MAGIC, readField } from './batch-header.js';
import { inflate } from './codecs.js';
import { Cursor } from './cursor.js';

/** On a topic that keeps producers' timestamps, a timestamp may be any number. Later ones are read as this. */
const MAX_TIMESTAMP = Date.UTC(9999, 0);
const EMPTY = Buffer.alloc(0);
/**
 * A control record's key is two 16-bit numbers, a version and a type. This is the type that ends an aborted
 * transaction.
 */
const ABORT_MARKER = 0;

export interface AbortedTransaction {
  producerId: number;
  firstOffset: number;
}

/** A record batch, which KafkaJS takes for one message. */
export interface BatchMessage {
  /** The offset of the batch's last record. KafkaJS goes on fetching after it. */
  offset: string;
  attributes: number;
  producerId: number;
  baseOffset: number;
  baseTimestamp: number;
  maxTimestamp: number;
  recordCount: number;
  /** The bytes of its records, decompressed. */
  records: Buffer;
}

type BatchRecord = Omit<IncomingRecord, 'topic' | 'partition'>;

async function readBatch(batch: Buffer): Promise<BatchMessage> {
  const baseOffset = readField(batch, 'baseOffset');
  if (readField(batch, 'magic') !== MAGIC)
    throw new Error(`Offset ${baseOffset} is in a format from before Kafka 0.11.`);
  const attributes = readField(batch, 'attributes');
  return {
    offset: String(baseOffset + readField(batch, 'lastOffsetDelta')),
    attributes,
    producerId: readField(batch, 'producerId'),
    baseOffset,
    baseTimestamp: readField(batch, 'baseTimestamp'),
    maxTimestamp: readField(batch, 'maxTimestamp'),
    recordCount: readField(batch, 'recordCount'),
    records: await inflate(attributes & ATTRIBUTES.codec, batch.subarray(HEADER_BYTES)),
  };
}

/**
 * Empties the batches of aborted transactions, and the control batches that end transactions. They stay in the list, so
 * that the consumer moves past their offsets. The broker lists aborted transactions in the order of their ends, so they
 * are sorted by their starts first.
 */
function dropUncommitted(batches: BatchMessage[], aborted: AbortedTransaction[]): void {
  const latestFirst = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const abortedProducers = new Set<number | undefined>();
  for (const batch of batches) {
    while ((latestFirst.at(-1)?.firstOffset ?? Infinity) <= Number(batch.offset))
      abortedProducers.add(latestFirst.pop()?.producerId);
    if (batch.attributes & ATTRIBUTES.control) {
      const [marker] = recordsIn(batch);
      if (marker?.key?.readInt16BE(2) === ABORT_MARKER) abortedProducers.delete(batch.producerId);
      batch.recordCount = 0;
    } else if (batch.attributes & ATTRIBUTES.transactional && abortedProducers.has(batch.producerId)) {
      batch.recordCount = 0;
    }
  }
}

/**
 * Reads the batches that were fetched of one partition. The broker may cut the last one short, and that one is left
 * out.
 */
export async function readBatches(fetched: Buffer, aborted: AbortedTransaction[]): Promise<BatchMessage[]> {
  const batches: BatchMessage[] = [];
  for (let rest = fetched; rest.length >= END_OF.batchLength;) {
    const size = END_OF.batchLength + readField(rest, 'batchLength');
    if (size > rest.length) break;
    batches.push(await readBatch(rest.subarray(0, size)));
    rest = rest.subarray(size);
  }
  dropUncommitted(batches, aborted);
  return batches;
}

/** The values of a header that is given several times are joined with commas. */
function readHeaders(cursor: Cursor): IncomingRecord['headers'] {
  const count = cursor.varint();
  if (count <= 0) return undefined;
  const text = (): string | undefined => cursor.bytes(cursor.varint())?.toString();
  const headers = new Map<string, string | undefined>();
  for (const [name = '', value] of cursor.list(() => [text(), text()], count))
    headers.set(name, headers.has(name) ? [headers.get(name), value].join() : value);
  return Object.fromEntries(headers);
}

function recordsIn(batch: BatchMessage): BatchRecord[] {
  const cursor = new Cursor(batch.records);
  let [previousTime, at] = [NaN, ''];
  return cursor.list(() => {
    // The record's length and its byte of attributes are not needed.
    cursor.varint();
    const ownTime = batch.baseTimestamp + cursor.skip(1).varint();
    const time = batch.attributes & ATTRIBUTES.logAppendTime ? batch.maxTimestamp : ownTime;
    if (time !== previousTime) at = new Date(Math.min(Math.max(time, 0), MAX_TIMESTAMP)).toISOString();
    previousTime = time;
    const offset = batch.baseOffset + cursor.varint();
    const key = cursor.bytes(cursor.varint());
    const value = cursor.bytes(cursor.varint()) ?? EMPTY;
    return { offset, at, key, value, headers: readHeaders(cursor) };
  }, batch.recordCount);
}

/** The records of these batches from an offset on. The broker sends whole batches, so the first may start earlier. */
export function recordsOf(
  { topic, partition, offset: from }: Pick<IncomingRecord, 'topic' | 'partition' | 'offset'>,
  batches: BatchMessage[],
): IncomingRecord[] {
  return batches
    .flatMap(recordsIn)
    .filter(({ offset }) => offset >= from)
    .map(({ offset, at, key, value, headers }) => ({ topic, partition, offset, at, key, value, headers }));
}
