import { stringify } from '@hookyard/json';
import { mailboxKey } from '../records/event-records.js';
import type { OutgoingRecord } from '../topics.js';
import { type EventInput, topicOf } from './event.js';

const DATA = Buffer.from(',"data":');
const CLOSE = Buffer.from('}');

/** The record that a Kafka producer would have written, with `data` copied in as it came. */
export function eventRecord(account: string, id: string, { data, ...fields }: EventInput): OutgoingRecord {
  const head = Buffer.from(stringify({ ...fields, account, id }));
  return {
    topic: topicOf(fields.type),
    key: mailboxKey({ account, mailbox: fields.mailbox }),
    value: data ? Buffer.concat([head.subarray(0, -1), DATA, data.bytes, CLOSE]) : head,
  };
}
