import { formatDataPlace, type IncomingRecord, withoutSchemaFrame } from '@hookyard/contracts';

/**
 * Kafka removes an event's record by its own age, so a record that points to it is readable for that much less than the
 * retention. An older event's data is copied. This stays well inside the hour that a rebuild or a restore leaves unread.
 */
const MAX_AGE_MS = 5 * 60_000;
/** Smaller data takes hardly more room than its place would. */
const MIN_BYTES = 256;
/** A delivery service in another process must fetch what a record points to. Copies this small in all cost less. */
const MAX_COPIED_BYTES = 8 * 1024;

function startOf(data: Buffer, value: Buffer): number {
  const start = data.byteOffset - value.byteOffset;
  if (data.buffer === value.buffer && start >= 0 && start + data.length <= value.length) return start;
  // A binary CloudEvent's value is its data, but for a schema registry's frame and some space around it. Data in base64
  // is not there at all.
  const found = value.indexOf(data.subarray(0, 1), value.length - withoutSchemaFrame(value).length);
  return found >= 0 && data.equals(value.subarray(found, found + data.length)) ? found : -1;
}

/** Whether a record that Kafka appended at this time is new enough for others to point to it. */
export function mayPointTo(at: string, now: number): boolean {
  return now - Date.parse(at) <= MAX_AGE_MS;
}

/** The place of an event's data in its record as Kafka has it, or undefined if other records must carry a copy. */
export function dataPlaceOf(
  { topic, partition, offset, at, value }: IncomingRecord,
  data: Buffer,
  digest: string,
  now: number,
): string | undefined {
  if (data.length < MIN_BYTES || !mayPointTo(at, now)) return undefined;
  const start = startOf(data, value);
  if (start < 0) return undefined;
  return formatDataPlace({ topic, partition, offset, start, size: data.length, digest });
}

/**
 * Whether the deliveries of an event to this many webhooks should point to its data, where that is their body. A delivery
 * service in this process finds the data in memory.
 */
export function isWorthSharing(dataBytes: number, webhooks: number, isSentFromHere: boolean): boolean {
  return isSentFromHere || dataBytes * webhooks > MAX_COPIED_BYTES;
}
