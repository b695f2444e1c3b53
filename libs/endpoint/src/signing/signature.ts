import { createHmac, createSecretKey, type KeyObject, randomBytes } from 'node:crypto';

const PREFIX = 'whsec_';

export function newSigningSecret(): string {
  return PREFIX + randomBytes(24).toString('base64');
}

/** Decodes a signing secret. A caller that signs many requests does this once, and passes the key to `sign`. */
export function signingKey(secret: string): KeyObject {
  return createSecretKey(Buffer.from(secret.replace(PREFIX, ''), 'base64'));
}

/** A Standard Webhooks signature, over the bytes that go on the wire. */
export function sign(secret: string | KeyObject, id: string, timestamp: number, body: Buffer): string {
  const key = typeof secret === 'string' ? signingKey(secret) : secret;
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64')}`;
}
