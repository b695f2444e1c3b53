import { mailboxKey } from '../records/event-records.js';
import type { OutgoingRecord } from '../topics.js';
import { acceptedMark, checkedMark } from './checked-mark.js';
import { type EventInput, topicOf } from './event.js';

export { hasAcceptedMark } from './checked-mark.js';

const CLOSE = 0x7d;

/**
 * The record that a Kafka producer would have written, with `task` and `data` copied in as they came. `isAccepted` says
 * that ingestion has checked it against the catalogue.
 */
export function eventRecord(
  account: string,
  id: string,
  event: EventInput,
  isAccepted = false,
): OutgoingRecord {
  const { type, mailbox, channels, document, occurredAt, via, source, traceparent, task, data } = event;
  const fields = JSON.stringify({
    account,
    type,
    mailbox,
    channels,
    document,
    id,
    occurredAt,
    via,
    source,
    traceparent,
  });
  const head = `${fields.slice(0, -1)}${task ? `,"task":${task.text}` : ''}${data ? ',"data":' : ''}`;
  const value = Buffer.allocUnsafe(Buffer.byteLength(head) + (data?.bytes.length ?? 0) + 1);
  const at = value.write(head);
  if (data) value.set(data.bytes, at);
  value[value.length - 1] = CLOSE;
  return {
    topic: topicOf(type),
    key: mailboxKey({ account, mailbox }),
    value,
    headers: isAccepted ? Object.assign(acceptedMark(value), checkedMark(value, at)) : checkedMark(value, at),
  };
}
