import { randomUUID } from 'node:crypto';
import { badCall } from '../client/error.js';
import { stringifyExact } from '../client/index.js';
import type { Event } from './event.js';

export type KafkaEvent = Event & { account: string };

export interface KafkaRecord {
  topic: string;
  key: string;
  value: string;
}

function topicOf(type: string): string {
  if (type === 'document.processed' || type === 'template.needed') return type;
  return type === 'task.data' || type === 'task.finished' ? 'task.reported' : 'event.published';
}

/**
 * The record for an event, for any Kafka client. Its key keeps a mailbox's events in order, among themselves and with
 * those that come over HTTP. An event with no id gets one, so that the producer's own retry is not a second event.
 */
export function kafkaRecord(
  event: KafkaEvent,
  { topicPrefix = '' }: { topicPrefix?: string } = {},
): KafkaRecord {
  // Without one of these fields, Kafka would accept the record and Hookyard would reject it later, unseen by the
  // producer.
  for (const name of ['account', 'type'] as const)
    if (((event as Partial<KafkaEvent>)[name] ?? '') === '')
      throw badCall(`An event on Kafka needs its ${name}.`);
  if (event.mailbox === '')
    throw badCall("An event's mailbox must not be empty. Leave it out for the default one.");
  return {
    topic: topicPrefix + topicOf(event.type),
    key: `${event.account} ${event.mailbox ?? 'default'}`,
    value: stringifyExact({ ...event, id: event.id ?? randomUUID() }),
  };
}
