import {
  derive,
  eventRejected,
  type IncomingRecord,
  type OutgoingRecord,
  placeOf,
  type UnreadableBatch,
} from '@hookyard/contracts';
import type { Log } from '../process/log.js';

const KEPT_BYTES = 64 * 1024;

export interface Cause {
  code: string;
  detail: string;
  account: string | null;
  /** The key of the document that the record names. */
  about?: string;
  /** The keys of the marks that would erase the event that the record names. */
  aboutEvent?: string[];
}

export function causeOfBatch({ code, reason, records }: UnreadableBatch): Cause {
  const count = records === 1 ? '1 record' : `${records} records`;
  return { code, detail: `A batch of ${count} cannot be read: ${reason}.`, account: null };
}

/** For a record that stands for an unreadable batch, the cause is the batch's, whatever its handler made of the record. */
export function rejectionOf(
  record: IncomingRecord,
  cause: Cause,
  retriedAt: string | null = null,
): OutgoingRecord {
  const { topic, partition, offset, at, key, value, unreadable } = record;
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
    ...(unreadable && {
      ...causeOfBatch(unreadable),
      offset: unreadable.firstOffset,
      size: unreadable.size,
      records: unreadable.records,
    }),
  };
  return eventRejected.encode(head, value.subarray(0, KEPT_BYTES));
}

/** Logs that a service failed on a record by the record's own fault, and gives the rejection. */
export function rejectUnhandled(
  log: Log,
  service: string,
  record: IncomingRecord,
  error: Error,
): OutgoingRecord {
  const { topic, partition, offset } = record;
  log.error(
    { err: error, consumer: service, topic, partition, offset },
    'Rejected a record that cannot be handled.',
  );
  const detail = `The ${service} service cannot handle this record: ${error.message}`;
  return rejectionOf(record, { code: 'unhandled', detail, account: null });
}
