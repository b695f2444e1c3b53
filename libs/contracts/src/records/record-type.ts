import { z } from 'zod';
import { validate } from '../api/validate.js';
import type { IncomingRecord, OutgoingRecord, Topic } from '../topics.js';
import { dataPlaceIn, withDataPlace } from './data-place.js';

const NEWLINE = 0x0a;

/** A topic's value is one line of JSON. A payload follows it as raw bytes, so that it is never re-encoded. */
export class RecordType<Head> {
  private compiled: z.ZodType<Head> | undefined;
  constructor(
    readonly topic: Topic,
    readonly head: z.ZodType<Head>,
    private readonly keyOf: (head: Head) => string,
  ) {}

  encode(head: Head, payload?: Buffer | null): OutgoingRecord {
    const line = JSON.stringify(head);
    const value = Buffer.allocUnsafe(Buffer.byteLength(line) + (payload ? payload.length + 1 : 0));
    const end = value.write(line);
    if (payload) value.set(payload, value.writeUInt8(NEWLINE, end));
    return { topic: this.topic, key: this.keyOf(head), value };
  }

  /** Encodes a record whose payload is an event's data, as the formatted `DataPlace` of that data. */
  encodePointing(head: Head, place: string): OutgoingRecord {
    const value = Buffer.from(withDataPlace(JSON.stringify(head), place));
    return { topic: this.topic, key: this.keyOf(head), value };
  }

  /**
   * Whether a record's JSON line contains `field`, such as `"round":0`, which lets a consumer skip parsing it. Users'
   * text cannot cause a false match, because quotes inside a JSON string are escaped.
   */
  mentions(value: Buffer, field: Buffer): boolean {
    const end = value.indexOf(NEWLINE);
    return (end < 0 ? value : value.subarray(0, end)).includes(field);
  }

  /** Decodes a record that may point to its payload. `isLost` says that it does, and that Kafka no longer has the data. */
  read({ value, data }: Pick<IncomingRecord, 'value' | 'data'>): {
    head: Head;
    payload: Buffer | null;
    isLost: boolean;
  } {
    if (data === undefined && dataPlaceIn(value) !== undefined)
      throw new Error('A record that points to its payload must pass through bus.payloads.attach first.');
    const { head, payload } = this.decode(value);
    return { head, payload: data ?? payload, isLost: data === null };
  }

  /** Gives only a payload that the record holds itself. */
  decode(value: Buffer): { head: Head; payload: Buffer | null } {
    const end = value.indexOf(NEWLINE);
    this.compiled ??= z.compile(this.head);
    const head = validate(this.compiled, JSON.parse(value.toString('utf8', 0, end < 0 ? value.length : end)));
    return { head, payload: end < 0 ? null : value.subarray(end + 1) };
  }
}
