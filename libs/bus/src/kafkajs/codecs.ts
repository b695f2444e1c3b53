import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Decompress } from 'fzstd';
import lz4 from 'lz4js';
import snappy from 'snappyjs';

const MAX_INFLATED_BYTES = 256 * 2 ** 20;
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;
const LZ4_MAGIC = 0x184d2204;
const LZ4_STORED = 0x8000_0000;

function checkSize(size: number, limit: number): void {
  if (size > limit) throw new Error(`A compressed batch expands past ${limit} bytes`);
}

export function inflateGzip(batch: Buffer, limit: number): Promise<Buffer> {
  return promisify(gunzip)(batch, { maxOutputLength: limit });
}

/** librdkafka writes one raw Snappy block. Java's client writes a series of blocks in the Xerial framing. */
export function inflateSnappy(batch: Buffer, limit: number): Buffer {
  if (!batch.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return snappy.uncompress(batch, limit);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES, size = 0; at < batch.length;) {
    const end = at + 4 + batch.readUInt32BE(at);
    const block = snappy.uncompress(batch.subarray(at + 4, end), limit - size);
    blocks.push(block);
    size += block.length;
    at = end;
  }
  return Buffer.concat(blocks);
}

/** Parses the LZ4 frame here, because lz4js silently misreads frames that have block checksums or are truncated. */
export function inflateLz4(frame: Buffer, limit: number): Buffer {
  if (frame.readUInt32LE(0) !== LZ4_MAGIC) throw new Error('Not an LZ4 frame');
  const flags = frame.readUInt8(4);
  const blockLimit = 2 ** (8 + 2 * ((frame.readUInt8(5) >> 4) & 7));
  const checksumBytes = flags & 0x10 ? 4 : 0;
  const blocks: { start: number; length: number; stored: boolean }[] = [];
  let at = 7 + (flags & 0x08 ? 8 : 0) + (flags & 0x01 ? 4 : 0);
  // Reading past the end throws, so a frame without its end mark is refused.
  for (let mark = frame.readUInt32LE(at); mark !== 0; mark = frame.readUInt32LE(at)) {
    const length = mark % LZ4_STORED;
    blocks.push({ start: at + 4, length, stored: mark >= LZ4_STORED });
    at += 4 + length + checksumBytes;
  }
  const output = Buffer.alloc(Math.min(blocks.length * blockLimit, limit));
  let size = 0;
  for (const { start, length, stored } of blocks) {
    if (stored) frame.copy(output, size, start, start + length);
    size = stored ? size + length : lz4.decompressBlock(frame, output, start, length, size);
    checkSize(size, output.length);
  }
  return output.subarray(0, size);
}

export function inflateZstd(batch: Buffer, limit: number): Buffer {
  const blocks: Buffer[] = [];
  let size = 0;
  new Decompress((block) => {
    checkSize((size += block.length), limit);
    blocks.push(Buffer.from(block));
  }).push(batch, true);
  return Buffer.concat(blocks);
}

/** A codec's index in this list is its number in a batch's attributes. */
const CODECS = [(stored: Buffer): Buffer => stored, inflateGzip, inflateSnappy, inflateLz4, inflateZstd];

export function inflate(codec: number, batch: Buffer): Buffer | Promise<Buffer> {
  const inflater = CODECS[codec];
  if (!inflater) throw new Error(`A batch is compressed in an unknown way, number ${codec}`);
  return inflater(batch, MAX_INFLATED_BYTES);
}
