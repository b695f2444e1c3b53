import { checksOf } from './keys.js';

/** Node's headers, or those of a fetch `Request`. */
export type ReceivedHeaders = Headers | Partial<Record<string, string | string[]>>;

export interface VerifyOptions {
  /** How far the request's time may be from this clock. By default, 300. */
  toleranceSeconds?: number;
  /** Milliseconds since 1970. By default, the clock's. */
  now?: number;
}

export interface Verified {
  /** The delivery's id, which is the same on every retry. Ignore a request whose id you have already handled. */
  id: string;
  sentAt: Date;
}

/** The request is not from Hookyard, or not recent. Answer it with 401. */
export class VerificationError extends Error {
  override readonly name = 'VerificationError';

  constructor(
    readonly code: 'missing_header' | 'bad_timestamp' | 'bad_signature',
    message: string,
  ) {
    super(message);
  }
}

function bytesOf(body: unknown): Uint8Array {
  if (typeof body === 'string') return Buffer.from(body);
  if (body instanceof ArrayBuffer) return new Uint8Array(body);
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  throw new TypeError(
    "The body must be the bytes as they came, and not parsed JSON. With Express, use express.raw({ type: '*/*' }).",
  );
}

function headerOf(headers: ReceivedHeaders, name: string): string {
  const all: [string, string | string[] | undefined][] =
    Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const value = [all.find(([given]) => given.toLowerCase() === name)?.[1] ?? []].flat().join(' ');
  if (value === '') throw new VerificationError('missing_header', `The request has no ${name} header.`);
  return value;
}

/**
 * Checks a delivery's signature and time, and throws a `VerificationError` unless both hold. Of several secrets or public keys, any
 * may match. A wrong secret format or a parsed body is the receiver's own fault, and throws a `TypeError`.
 */
export function verify(
  secret: string | readonly string[],
  headers: ReceivedHeaders,
  body: string | Uint8Array | ArrayBuffer,
  { toleranceSeconds = 300, now = Date.now() }: VerifyOptions = {},
): Verified {
  const [checks, bytes] = [checksOf(secret), bytesOf(body)];
  const id = headerOf(headers, 'webhook-id');
  const time = headerOf(headers, 'webhook-timestamp');
  const given = headerOf(headers, 'webhook-signature').split(' ');
  const isRecent = /^\d+$/.test(time) && Math.abs(now / 1000 - Number(time)) <= toleranceSeconds;
  if (!isRecent)
    throw new VerificationError(
      'bad_timestamp',
      `The request's time is not within ${toleranceSeconds} s of this clock.`,
    );
  const content = Buffer.concat([Buffer.from(`${id}.${time}.`), bytes]);
  if (!checks.some((isSigned) => isSigned(content, given)))
    throw new VerificationError('bad_signature', 'No signature matches this body and secret.');
  return { id, sentAt: new Date(Number(time) * 1000) };
}
