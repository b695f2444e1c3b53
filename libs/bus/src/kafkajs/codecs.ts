import { promisify } from 'node:util';
import { constants, gunzip } from 'node:zlib';
import { Decompress } from 'fzstd';
import lz4 from 'lz4js';
import snappy from 'snappyjs';

const MAX_INFLATED_BYTES = 256 * 2 ** 20;
const MAX_GZIP_CHUNK_BYTES = 4 * 2 ** 20;
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;
const LZ4_MAGIC = 0x184d2204;
const LZ4_STORED = 0x8000_0000;

/**
 * fzstd moves its whole window for every block, so with the windows of zstd's levels above 19 it would take longer than a
 * consumer's session to reach the usual limit. A frame with a larger window than this has the lower limit.
 */
const WIDE_ZSTD = { windowBytes: 8 * 2 ** 20, limit: 32 * 2 ** 20 };
const ZSTD_MAGIC = 0xfd2fb528;
const ZSTD_SINGLE_SEGMENT = 0x20;

/** Says that a batch may be sound, but is past a limit. */
export class TooLarge extends Error {}

function expandsPast(limit: number): TooLarge {
  return new TooLarge(`it expands past ${limit} bytes`);
}

function checkSize(size: number, limit: number): void {
  if (size > limit) throw expandsPast(limit);
}

let lastGunzip: Promise<unknown> = Promise.resolve();

/** Batches take turns, since each could otherwise grow to the limit on a thread of its own. */
export function inflateGzip(batch: Buffer, limit: number): Promise<Buffer> {
  // Each chunk is a trip to another thread. With zlib's own size, a busy machine takes many seconds to reach the limit.
  const chunkSize = Math.min(Math.max(8 * batch.length, constants.Z_DEFAULT_CHUNK), MAX_GZIP_CHUNK_BYTES);
  const inflating = lastGunzip.then(() => promisify(gunzip)(batch, { maxOutputLength: limit, chunkSize }));
  lastGunzip = inflating.then(
    () => undefined,
    () => undefined,
  );
  return inflating.catch((error: unknown) => {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? expandsPast(limit) : error;
  });
}

/** A Snappy block starts with the size of its content, as an unsigned varint. */
function snappySizeOf(block: Buffer): number {
  let size = 0;
  for (let at = 0, byte = 0x80; byte >= 0x80 && at < 5; at++)
    size += ((byte = block.readUInt8(at)) & 0x7f) * 0x80 ** at;
  return size;
}

/** librdkafka writes one raw Snappy block. Java's client writes a series of blocks in the Xerial framing. */
export function inflateSnappy(batch: Buffer, limit: number): Buffer {
  const isXerial = batch.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC);
  const blocks = isXerial ? [] : [batch];
  for (let at = XERIAL_HEADER_BYTES; isXerial && at < batch.length;)
    blocks.push(batch.subarray(at + 4, (at += 4 + batch.readUInt32BE(at))));
  checkSize(
    blocks.reduce((sum, block) => sum + snappySizeOf(block), 0),
    limit,
  );
  return isXerial
    ? Buffer.concat(blocks.map((block) => snappy.uncompress(block, limit)))
    : snappy.uncompress(batch, limit);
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
    checkSize(size, limit);
    if (size > output.length) throw new Error('A block is larger than its frame allows');
  }
  return output.subarray(0, size);
}

/** The window that a zstd frame asks for. That of a single segment is its whole content. */
function zstdWindowOf(frame: Buffer): number {
  if (frame.readUInt32LE(0) !== ZSTD_MAGIC) throw new Error('Not a zstd frame');
  const [flags, descriptor] = [frame.readUInt8(4), frame.readUInt8(5)];
  if (!(flags & ZSTD_SINGLE_SEGMENT)) return 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  // The size of the content follows the id of a dictionary. Each has a length that two bits of the flags give.
  const [at, sizeBytes] = [5 + ((1 << (flags & 3)) >> 1), 1 << (flags >> 6)];
  return sizeBytes === 8 ? Number(frame.readBigUInt64LE(at)) : frame.readUIntLE(at, sizeBytes);
}

export function inflateZstd(batch: Buffer, most: number): Buffer {
  const window = zstdWindowOf(batch);
  if (window > MAX_INFLATED_BYTES)
    throw new TooLarge(`it needs a window of more than ${MAX_INFLATED_BYTES} bytes`);
  const limit = window > WIDE_ZSTD.windowBytes ? Math.min(most, WIDE_ZSTD.limit) : most;
  const blocks: Buffer[] = [];
  let size = 0;
  new Decompress((block) => {
    checkSize((size += block.length), limit);
    blocks.push(Buffer.from(block));
  }).push(batch, true);
  return Buffer.concat(blocks);
}

/** The codecs, by their numbers in a batch's attributes. The number 0 stands for none. */
const CODECS: Partial<Record<number, [string, (batch: Buffer, limit: number) => Buffer | Promise<Buffer>]>> =
  {
    1: ['gzip', inflateGzip],
    2: ['snappy', inflateSnappy],
    3: ['lz4', inflateLz4],
    4: ['zstd', inflateZstd],
  };

/** Decompresses a batch's records. An error's message is a clause about the batch, for its rejection. */
export async function inflate(codec: number, batch: Buffer): Promise<Buffer> {
  if (codec === 0) return batch;
  const [name, inflater] = CODECS[codec] ?? [];
  if (!name || !inflater) throw new Error(`it is compressed in an unknown way, number ${codec}`);
  try {
    return await inflater(batch, MAX_INFLATED_BYTES);
  } catch (error) {
    if (error instanceof TooLarge) throw error;
    throw new Error(`it is not valid ${name} (${(error as Error).message})`, { cause: error });
  }
}
