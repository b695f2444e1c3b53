import type { IncomingRecord } from '@hookyard/contracts';
import { ATTRIBUTES, readField } from './batch-header.js';
import { TooLarge } from './codecs.js';
import { Cursor } from './cursor.js';

/** On a topic that keeps producers' timestamps, a timestamp may be any number. Later ones are read as this. */
const MAX_TIMESTAMP = Date.UTC(9999, 0);
/** A record or a header can be a few bytes in a batch and take hundreds on the heap, so a batch may have only this many. */
const MAX_ITEMS = 1_000_000;
const EMPTY = Buffer.alloc(0);

export type BatchRecord = Omit<IncomingRecord, 'topic' | 'partition'>;

export function timeOf(timestamp: number): string {
  return new Date(Math.min(Math.max(timestamp, 0), MAX_TIMESTAMP)).toISOString();
}

/** The values of a header that is given several times are joined with commas. */
function readHeaders(cursor: Cursor, count: number): IncomingRecord['headers'] {
  if (count <= 0) return undefined;
  const text = (): string | undefined => cursor.bytes(cursor.varint())?.toString();
  const headers = new Map<string, string | undefined>();
  for (let left = count; left > 0; left--) {
    const [name = '', value] = [text(), text()];
    headers.set(name, headers.has(name) ? `${headers.get(name) ?? ''},${value ?? ''}` : value);
  }
  return Object.fromEntries(headers);
}

/**
 * Reads a batch's records from their decompressed bytes, and counts them together with their headers. It throws if the
 * bytes are not the records that the batch's header announces.
 */
export function readRecords(batch: Buffer, bytes: Buffer): { records: BatchRecord[]; items: number } {
  const [baseOffset, baseTimestamp] = [readField(batch, 'baseOffset'), readField(batch, 'baseTimestamp')];
  const [recordCount, lastDelta] = [readField(batch, 'recordCount'), readField(batch, 'lastOffsetDelta')];
  const isAppendTime = readField(batch, 'attributes') & ATTRIBUTES.logAppendTime;
  const appendTime = isAppendTime ? readField(batch, 'maxTimestamp') : undefined;
  const cursor = new Cursor(bytes);
  let [previousTime, at, items] = [NaN, '', 0];
  const counted = (count: number): number => {
    items += Math.max(count, 0);
    if (items > MAX_ITEMS) throw new TooLarge(`it has more than ${MAX_ITEMS} records and headers`);
    return count;
  };
  const records = cursor.list(() => {
    // The record's length and its byte of attributes are not needed.
    cursor.varint();
    const ownTime = baseTimestamp + cursor.skip(1).varint();
    const time = appendTime ?? ownTime;
    if (time !== previousTime) at = timeOf(time);
    previousTime = time;
    const delta = cursor.varint();
    if (!(delta >= 0 && delta <= lastDelta)) throw new Error("a record's offset lies outside it");
    const key = cursor.bytes(cursor.varint());
    const value = cursor.bytes(cursor.varint()) ?? EMPTY;
    const headers = readHeaders(cursor, counted(cursor.varint()));
    return { offset: baseOffset + delta, at, key, value, headers };
  }, counted(recordCount));
  // An empty slice tells where the cursor stands.
  if (bytes.length > 0 && cursor.bytes(0)?.byteOffset !== bytes.byteOffset + bytes.length)
    throw new Error('bytes follow its last record');
  return { records, items };
}
