import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type { KafkaMessage } from 'kafkajs';

/** On a topic that keeps producers' timestamps, one may be any number at all. */
const LATEST = Date.UTC(9999, 0);
const EMPTY = Buffer.alloc(0);

function headersOf({ headers = {} }: KafkaMessage): IncomingRecord['headers'] {
  const entries = Object.entries(headers);
  return entries.length === 0
    ? undefined
    : Object.fromEntries(entries.map(([name, value]) => [name, value?.toString()]));
}

export function recordsOf(topic: Topic, partition: number, messages: KafkaMessage[]): IncomingRecord[] {
  let at = '';
  return messages.map((message, index) => {
    const { offset, timestamp, key, value } = message;
    if (timestamp !== messages[index - 1]?.timestamp)
      at = new Date(Math.min(Math.max(Number(timestamp), 0), LATEST)).toISOString();
    return {
      topic,
      partition,
      offset: Number(offset),
      at,
      key,
      value: value ?? EMPTY,
      headers: headersOf(message),
    };
  });
}
