import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type { Batch } from 'kafkajs';

/** On a topic that keeps producers' timestamps, one may be any number at all. */
const LATEST = Date.UTC(9999, 0);
const EMPTY = Buffer.alloc(0);

export function recordsOf({
  topic,
  partition,
  messages,
}: Pick<Batch, 'topic' | 'partition' | 'messages'>): IncomingRecord[] {
  let at = '';
  return messages.map(({ offset, timestamp, key, value }, index) => {
    if (timestamp !== messages[index - 1]?.timestamp)
      at = new Date(Math.min(Math.max(Number(timestamp), 0), LATEST)).toISOString();
    return { topic: topic as Topic, partition, offset: Number(offset), at, key, value: value ?? EMPTY };
  });
}
