import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { Masker } from '@hookyard/endpoint';

const KEPT_BYTES = 8192;
/** How much of a body is read: what the log keeps, and enough beyond it to mask a secret that spans the cut. */
export const READ_BYTES = KEPT_BYTES + Masker.OVERHANG;

/** Decompresses only as much as the log keeps. A truncated or corrupt stream gives the part that can be read. */
async function inflate(bytes: Buffer, encoding: string): Promise<Buffer> {
  const stream =
    encoding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  let text = Buffer.alloc(0);
  try {
    for await (const chunk of stream.end(bytes)) {
      text = Buffer.concat([text, chunk as Buffer]);
      if (text.length >= READ_BYTES) break;
    }
  } catch {
    return text.length > 0 ? text : bytes;
  }
  return text;
}

function cut(text: string): string {
  // Streaming holds back a character that the cut would split.
  return new TextDecoder().decode(Buffer.from(text).subarray(0, KEPT_BYTES), { stream: true });
}

/** A reply's body as the log keeps it: decoded, then masked, then cut. */
export async function replyText(
  bytes: Buffer,
  contentEncoding: string | undefined,
  masker: Masker,
): Promise<string> {
  if (bytes.length === 0) return '';
  const encoding = contentEncoding?.toLowerCase() ?? '';
  const plain = /^(gzip|x-gzip|deflate|br)$/.test(encoding) ? await inflate(bytes, encoding) : bytes;
  const text = plain.toString('utf8', 0, READ_BYTES);
  const masked = masker.mask(
    text,
    plain.length > KEPT_BYTES ? plain.toString('utf8', 0, KEPT_BYTES).length : text.length,
  );
  return Buffer.byteLength(masked) > KEPT_BYTES ? cut(masked) : masked;
}
