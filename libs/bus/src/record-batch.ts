import { crc32c } from '@node-rs/crc32';

/** Records that share a key, in order. */
export interface Run {
  key: Buffer;
  values: Buffer[];
}

const HEADER_BYTES = 61;
/** A record's length, attributes, time, offset, two lengths and count of headers, at their longest. */
const RECORD_BYTES = 23;
const [LENGTH_AT, MAGIC_AT, CRC_AT, CHECKED_FROM] = [8, 16, 17, 21];

function varintSize(value: number): number {
  return value < 64 ? 1 : 1 + varintSize(value >> 7);
}

/** Zigzag, of a number that is not negative. */
function writeVarint(batch: Buffer, value: number, at: number): number {
  let rest = value * 2;
  for (; rest > 0x7f; rest >>>= 7) batch[at++] = (rest & 0x7f) | 0x80;
  batch[at] = rest;
  return at + 1;
}

function writeBytes(batch: Buffer, bytes: Buffer, at: number): number {
  const start = writeVarint(batch, bytes.length, at);
  batch.set(bytes, start);
  return start + bytes.length;
}

/** Kafka's record batch, version 2, uncompressed and from no idempotent producer. Each byte is copied once. */
export function encodeRecordBatch(runs: Run[], now: number): Buffer {
  let most = HEADER_BYTES;
  for (const { key, values } of runs)
    for (const value of values) most += RECORD_BYTES + key.length + value.length;
  const batch = Buffer.allocUnsafe(most).fill(0, 0, HEADER_BYTES);
  let [at, count] = [HEADER_BYTES, 0];
  for (const { key, values } of runs) {
    for (const value of values) {
      const size =
        3 + varintSize(count) + varintSize(key.length) + key.length + varintSize(value.length) + value.length;
      at = batch.writeUInt16BE(0, writeVarint(batch, size, at));
      at = writeBytes(batch, value, writeBytes(batch, key, writeVarint(batch, count++, at)));
      batch[at++] = 0;
    }
  }
  batch.writeInt32BE(at - LENGTH_AT - 4, LENGTH_AT);
  batch[MAGIC_AT] = 2;
  let field = batch.writeInt32BE(count - 1, CHECKED_FROM + 2);
  field = batch.writeBigInt64BE(BigInt(now), batch.writeBigInt64BE(BigInt(now), field));
  // The producer's id, epoch and sequence are all -1.
  batch.fill(0xff, field, HEADER_BYTES - 4).writeInt32BE(count, HEADER_BYTES - 4);
  batch.writeUInt32BE(crc32c(batch.subarray(CHECKED_FROM, at)), CRC_AT);
  return batch.subarray(0, at);
}
