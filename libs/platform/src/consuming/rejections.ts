import {
  derive,
  eventRejected,
  type IncomingRecord,
  type OutgoingRecord,
  placeOf,
} from '@hookyard/contracts';

const KEPT_BYTES = 64 * 1024;

export interface Cause {
  code: string;
  detail: string;
  account: string | null;
  /** The key of the document that the record names. */
  about?: string;
}

export function rejectionOf(
  record: IncomingRecord,
  cause: Cause,
  retriedAt: string | null = null,
): OutgoingRecord {
  const { topic, partition, offset, at, key, value } = record;
  const id = `rej_${derive(placeOf(record))}`;
  const head = {
    id,
    ...cause,
    topic,
    partition,
    offset,
    at,
    key: key?.toString('utf8', 0, 1024) ?? null,
    size: value.length,
    retriedAt,
    accepted: false,
  };
  return eventRejected.encode(head, value.subarray(0, KEPT_BYTES));
}
