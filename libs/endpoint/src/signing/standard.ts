import { createHmac, type KeyObject } from 'node:crypto';

/** A Standard Webhooks signature, over the bytes that go on the wire. A secret is base64, with or without its prefix. */
export function sign(secret: string | KeyObject, id: string, timestamp: number, body: Buffer): string {
  const key = typeof secret === 'string' ? Buffer.from(secret.replace('whsec_', ''), 'base64') : secret;
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64')}`;
}
