import { readInt64 } from './cursor.js';

/** The header of a record batch of Kafka's format 2: its fields in order, each a signed integer of this many bytes. */
const SIZES = {
  baseOffset: 8,
  /** How many bytes of the batch follow this field. */
  batchLength: 4,
  partitionLeaderEpoch: 4,
  magic: 1,
  /** The CRC-32C of all that follows this field. */
  crc: 4,
  attributes: 2,
  lastOffsetDelta: 4,
  baseTimestamp: 8,
  maxTimestamp: 8,
  producerId: 8,
  producerEpoch: 2,
  baseSequence: 4,
  recordCount: 4,
};

type Field = keyof typeof SIZES;

/** The value of `magic` in this format. */
export const MAGIC = 2;

/** The bits of `attributes`. */
export const ATTRIBUTES = { codec: 0x07, logAppendTime: 0x08, transactional: 0x10, control: 0x20 };

const FIELDS = Object.keys(SIZES) as Field[];

/** Where each field ends, in bytes from the start of the batch. */
export const END_OF = Object.fromEntries(
  FIELDS.map((field, index) => [field, FIELDS.slice(0, index + 1).reduce((end, own) => end + SIZES[own], 0)]),
) as Record<Field, number>;

export const HEADER_BYTES = END_OF.recordCount;

export function readField(batch: Buffer, field: Field): number {
  const size = SIZES[field];
  const at = END_OF[field] - size;
  return size === 8 ? readInt64(batch, at) : batch.readIntBE(at, size);
}

export function writeField(batch: Buffer, field: Field, value: number): void {
  const size = SIZES[field];
  const at = END_OF[field] - size;
  if (size === 8) batch.writeBigInt64BE(BigInt(value), at);
  else batch.writeIntBE(value, at, size);
}
