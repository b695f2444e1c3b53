import { EventEmitter } from 'node:events';
import type { IncomingRecord, Topic } from '@hookyard/contracts';
import type { RecordMetadata } from 'kafkajs';
import type { KeyMessage } from './kafkajs/index.js';

/** What a broker answers in place of a time when the topic keeps its producers' times. */
const NO_TIME = -1;

/**
 * Announces the records that this process has written, under their topic, once every in-sync replica has them. Each
 * announcement has one partition's records, exactly as a fetch would bring them.
 */
export class OwnWrites extends EventEmitter<Record<Topic, [records: IncomingRecord[]]>> {
  /** `messages` are those that went to the answer's partition, in the order of the request. */
  announce(
    topic: Topic,
    { partition, baseOffset, logAppendTime }: RecordMetadata,
    messages: KeyMessage[],
  ): void {
    const time = Number(logAppendTime ?? NO_TIME);
    if (time === NO_TIME || this.listenerCount(topic) === 0) return;
    const [at, first] = [new Date(time).toISOString(), Number(baseOffset)];
    const records: IncomingRecord[] = [];
    for (const { key, records: written } of messages)
      for (const { value, headers } of written)
        records.push({ topic, partition, offset: first + records.length, at, key, value, headers });
    this.emit(topic, records);
  }
}
