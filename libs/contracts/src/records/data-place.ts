import type { Topic } from '../topics.js';

/** Where an event's data lies in the event's own Kafka record. Other records carry this in place of a copy. */
export interface DataPlace {
  topic: Topic;
  partition: number;
  offset: number;
  /** Where the data starts in the record's value. */
  start: number;
  size: number;
  /** The `digestOf` the data. It proves that the bytes are the same, since a recreated topic uses its offsets again. */
  digest: string;
}

const OPENING = '{"dataAt":"';
const OPENING_BYTES = Buffer.from(OPENING);
const QUOTE = 0x22;
const FORMAT = /^([\w.]+)\/(\d+)\/(\d+)\/(\d+)\/(\d+)\/([0-9a-f]{32})$/;

export function formatDataPlace({ topic, partition, offset, start, size, digest }: DataPlace): string {
  return `${topic}/${partition}/${offset}/${start}/${size}/${digest}`;
}

export function parseDataPlace(text: string): DataPlace | undefined {
  const [, topic, partition, offset, start, size, digest] = FORMAT.exec(text) ?? [];
  if (digest === undefined) return undefined;
  return {
    topic: topic as Topic,
    partition: Number(partition),
    offset: Number(offset),
    start: Number(start),
    size: Number(size),
    digest,
  };
}

/** Adds a formatted place to a record's line of JSON. It comes first, so that `dataPlaceIn` need not parse the line. */
export function withDataPlace(line: string, place: string): string {
  return `${OPENING}${place}",${line.slice(1)}`;
}

/** The formatted place that a record's value has in place of a payload, if it has one. */
export function dataPlaceIn(value: Buffer): string | undefined {
  for (let at = 0; at < OPENING.length; at++) if (value[at] !== OPENING_BYTES[at]) return undefined;
  return value.toString('latin1', OPENING.length, value.indexOf(QUOTE, OPENING.length));
}
