import { crc32 } from 'node:zlib';
import { Json } from '@hookyard/json';
import type { IncomingRecord } from '../topics.js';

/** The header by which Hookyard marks an event's record as JSON that it has checked, so that it is not scanned again. */
const HEADER = 'hookyard-checked';
/**
 * The header by which it marks one that it has accepted over HTTP. No schema is applied to that again, not even one that was
 * enforced meanwhile, since its producer has had a 202.
 */
const ACCEPTED_HEADER = 'hookyard-accepted';
/** Smaller data is scanned in about the time that the header takes to write and read. */
const MIN_BYTES = 4096;

function markOf(value: Buffer, dataStart: number): string {
  return `${dataStart} ${crc32(value)}`;
}

/** The headers for a record of valid JSON whose last member, `data`, starts at `dataStart`. */
export function checkedMark(value: Buffer, dataStart: number): Record<string, string> | undefined {
  return value.length - dataStart > MIN_BYTES ? { [HEADER]: markOf(value, dataStart) } : undefined;
}

/**
 * A marked record's JSON, which knows where its data ends. The mark has a checksum of the value, so it counts for nothing
 * on a record that a tool has rewritten while keeping its headers.
 */
export function checkedJsonOf({
  value,
  headers,
}: Pick<IncomingRecord, 'value' | 'headers'>): Json | undefined {
  const mark = headers?.[HEADER];
  if (mark === undefined) return undefined;
  const dataStart = Number.parseInt(mark, 10);
  if (mark !== markOf(value, dataStart)) return undefined;
  return new Json(value, new Map([[dataStart, value.length - 1 - dataStart]]));
}

export function acceptedMark(value: Buffer): Record<string, string> {
  return { [ACCEPTED_HEADER]: String(crc32(value)) };
}

/** Like the other mark, it counts for nothing on a record that a tool has rewritten. */
export function hasAcceptedMark({ value, headers }: Pick<IncomingRecord, 'value' | 'headers'>): boolean {
  const mark = headers?.[ACCEPTED_HEADER];
  return mark !== undefined && mark === String(crc32(value));
}
