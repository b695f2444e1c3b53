import { gzipSync } from 'node:zlib';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import { inflateGzip, inflateLz4, inflateSnappy, inflateZstd } from './codecs.js';

const text = Buffer.from('Zoë '.repeat(500));
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const le32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);

test("snappy in Java's framing", () => {
  const block = snappy.compress(text);
  const framed = bytes(le32(block.length).reverse(), block);
  const batch = bytes([0x82], 'SNAPPY\0', [0, 0, 0, 1, 0, 0, 0, 1], framed, framed);
  expect(inflateSnappy(batch, 1e6)).toEqual(bytes(text, text));
  expect(() => inflateSnappy(batch, text.length + 1)).toThrow(`expands past ${text.length + 1} bytes`);
});

test('LZ4 with block checksums, and a frame that is cut short', () => {
  const stored = (content) => bytes(le32(0x8000_0000 + content.length), content, le32(0));
  const frame = bytes(le32(0x184d2204), [0x70, 0x40, 0], stored('abc'), stored('def'), le32(0));
  expect(inflateLz4(frame, 1e6).toString()).toBe('abcdef');
  expect(() => inflateLz4(frame.subarray(0, -6), 1e6)).toThrow('out of range');
});

test('every codec stops at its limit', async () => {
  // One block that repeats a byte 100,000 times.
  const zstd = bytes(le32(0xfd2fb528), [0, 0x38], le32((100_000 << 3) | 3).subarray(0, 3), 'x');
  expect(inflateZstd(zstd, 100_000).toString()).toBe('x'.repeat(100_000));
  expect(() => inflateZstd(zstd, 1000)).toThrow('expands past 1000 bytes');
  expect(inflateLz4(bytes(lz4.compress(text)), text.length)).toEqual(text);
  expect(() => inflateLz4(bytes(lz4.compress(text)), 1000)).toThrow('expands past 1000 bytes');
  await expect(inflateGzip(gzipSync(text), 1000)).rejects.toThrow('expands past 1000 bytes');
});
