import { gzipSync } from 'node:zlib';
import { crc32c } from '@node-rs/crc32';
import { END_OF, HEADER_BYTES, writeField } from './batch-header.js';
import { newAllowance, readBatches, recordsOf } from './read-batches.js';
import { writeBatch } from './write-batch.js';

const NOW = Date.UTC(2026, 2, 1);
const le32 = (value) => Buffer.from(Uint32Array.of(value).buffer);

/** A batch of three records, with their bytes and its header changed, and a checksum that fits. */
function batchAt(baseOffset, change = (bytes) => bytes, fields = {}, value = Buffer.from('x')) {
  const sound = writeBatch([{ key: Buffer.from('k'), records: Array(3).fill({ value }) }], NOW);
  const batch = Buffer.concat([sound.subarray(0, HEADER_BYTES), change(sound.subarray(HEADER_BYTES))]);
  const header = { baseOffset, batchLength: batch.length - END_OF.batchLength, ...fields };
  for (const [field, number] of Object.entries(header)) writeField(batch, field, number);
  writeField(batch, 'crc', crc32c(batch.subarray(END_OF.crc)) | 0);
  return batch;
}

const read = async (batches, allowance = newAllowance()) =>
  recordsOf(
    { topic: 't', partition: 0, offset: 0 },
    await readBatches(Buffer.concat(batches), [], allowance),
  );

const flipped = (batch, at) => batch.fill(batch[at] ^ 0x40, at, at + 1);
/** A zstd frame with a window of 16 MiB, and 300 blocks that each repeat a byte 131,072 times. */
const wideZstd = () =>
  Buffer.concat([le32(0xfd2fb528), Buffer.of(0, 14 << 3), ...Array(300).fill(le32(((2 ** 17) << 3) | 2))]);

test.each([
  ['unreadable', 'its checksum does not match its bytes', () => flipped(batchAt(10), HEADER_BYTES + 7)],
  ['unreadable', 'its checksum does not match its bytes', () => flipped(batchAt(10), END_OF.attributes)],
  [
    'unreadable',
    'it is compressed in an unknown way, number 7',
    () => batchAt(10, undefined, { attributes: 7 }),
  ],
  [
    'unreadable',
    'it is not valid gzip (incorrect header check)',
    () => batchAt(10, undefined, { attributes: 1 }),
  ],
  ['unreadable', 'it is not valid lz4 (Not an LZ4 frame)', () => batchAt(10, undefined, { attributes: 3 })],
  ['unreadable', 'its records are cut short or corrupt', () => batchAt(10, (bytes) => bytes.subarray(0, -3))],
  ['unreadable', 'bytes follow its last record', () => batchAt(10, (bytes) => Buffer.concat([bytes, bytes]))],
  [
    'too_large',
    'it expands past 268435456 bytes',
    () => batchAt(10, () => Buffer.of(255, 255, 255, 255, 7), { attributes: 2 }),
  ],
  ['too_large', 'it expands past 33554432 bytes', () => batchAt(10, wideZstd, { attributes: 4 })],
  [
    'too_large',
    'it has more than 1000000 records and headers',
    () => batchAt(10, undefined, { recordCount: 2e6 }),
  ],
])('a batch is %s if %s, and the fetch ends with it', async (code, reason, make) => {
  const bad = make();
  const records = await read([batchAt(7), bad, batchAt(13)]);
  expect(records.map(({ offset }) => offset)).toEqual([7, 8, 9, 12]);
  expect(records[3].unreadable).toEqual({ code, reason, firstOffset: 10, records: 3, size: bad.length });
});

test('a fetch is read only until its batches have grown by 32 MiB, over all of its partitions', async () => {
  const batch = (offset) => batchAt(offset, gzipSync, { attributes: 1 }, Buffer.alloc(6 * 2 ** 20));
  const allowance = newAllowance();
  expect((await read([0, 3, 6].map(batch), allowance)).map(({ offset }) => offset)).toEqual([
    0, 1, 2, 3, 4, 5,
  ]);
  expect(await read([batchAt(0)], allowance)).toEqual([]);
});
