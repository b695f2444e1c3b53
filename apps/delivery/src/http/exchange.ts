import type { IncomingHttpHeaders } from 'node:http';
import type { WireRequest } from '@hookyard/endpoint';
import type { Client } from 'undici';
import { REPLY_MS } from '../attempts/timing.js';
import { AttemptError } from './errors.js';
import { READ_BYTES } from './reply.js';
import { Stagger } from './stagger.js';

/** A timer that fires this late shows that the process was stalled. The reply may be waiting to be read. */
const STALL_MS = 250;
/** All lanes share one stagger, because a burst of timeouts would stall the whole process. */
const stagger = new Stagger();

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** Whether it was read to its end, so that its connection can be used again. */
  whole: boolean;
}

export interface NoReply {
  cause: Error;
  /** Whether the endpoint may have the request. */
  sent: boolean;
}

/** One request on one connection. Unless the reply is whole, the caller must destroy the connection. */
export function exchange(
  client: Client,
  { path, headers, body }: WireRequest,
  timeoutSeconds: number,
): Promise<Reply | NoReply> {
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    let sent = false;
    let head: Pick<Reply, 'status' | 'headers'> | undefined;
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (cause?: Error): void => {
      clearTimeout(timer);
      if (head) resolve({ body: Buffer.concat(chunks, Math.min(size, READ_BYTES)), whole: !cause, ...head });
      else resolve({ cause: cause ?? new Error('The reply had no status.'), sent });
    };
    const giveUp = (): void =>
      finish(
        new AttemptError('read_timeout', `The request was sent, but no reply came in ${timeoutSeconds} s.`),
      );
    const giveUpIn = (ms: number): void => {
      clearTimeout(timer);
      const dueAt = performance.now() + ms;
      timer = setTimeout(() => {
        const now = performance.now();
        if (now - dueAt > STALL_MS) giveUpIn(Math.min(ms, REPLY_MS));
        else timer = setTimeout(giveUp, head ? 0 : stagger.delayMs(now));
      }, ms);
    };
    // Array.prototype.flat takes several microseconds, even for so few.
    const flat: string[] = [];
    for (const [name, value] of headers) flat.push(name, value);
    client.dispatch(
      { method: 'POST', path, headers: flat, body },
      {
        onRequestStart() {
          sent = true;
          giveUpIn(timeoutSeconds * 1000);
        },
        onResponseStart(_controller, status, replyHeaders) {
          if (status < 200) return;
          head = { status, headers: replyHeaders };
          giveUpIn(REPLY_MS);
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          if ((size += chunk.length) >= READ_BYTES)
            controller.abort(new Error('The rest of the reply is not kept.'));
        },
        onResponseEnd: () => finish(),
        onResponseError: (_controller, cause) => finish(cause),
      },
    );
  });
}
