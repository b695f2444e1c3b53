import { hash } from 'node:crypto';
import { Json } from '@hookyard/json';

/** ScrapeStorm's proof that the sender knows the token. It does not cover the body. */
export function taskSign(token: string, timestamp: number): string {
  return hash('md5', `${token}${timestamp}`);
}

/** A `sign` that an endpoint echoes. Whoever reads one can forge a request with any body under its timestamp. */
export const ECHOED_TASK_SIGN = /(?<=sign.{1,24})[0-9a-f]{32}(?![0-9a-f])/gis;

/** Adds one attempt's `sign` and `timestamp` to a task's body, after its `urls`. */
export function withTaskSign(body: Buffer, sign: string, timestamp: number): Buffer {
  for (const [name, { bytes }] of new Json(body).members()) {
    if (name !== 'urls') continue;
    const end = bytes.byteOffset - body.byteOffset + bytes.length;
    return Buffer.concat([
      body.subarray(0, end),
      Buffer.from(`,"sign":"${sign}","timestamp":${timestamp}`),
      body.subarray(end),
    ]);
  }
  return body;
}
