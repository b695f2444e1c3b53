import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { note } from '../terminal/output.js';
import type { HookRequest } from './hook-request.js';

/** The timeout is long, because the developer's server may be stopped at a breakpoint. */
const TIMEOUT_SECONDS = 300;
const RETRY_MS = 500;

export interface Forwarded {
  status: number | null;
  error: string | null;
  durationMs: number;
}

/** Sends the request and returns the answer's status. It avoids `fetch`, which adds headers of its own and refuses some ports. */
function send({ method, url, headers, body }: HookRequest): Promise<number | null> {
  return new Promise((resolve, reject) => {
    const options = {
      method,
      headers: { ...headers, 'content-length': body.length },
      agent: false,
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    };
    (url.protocol === 'https:' ? secureRequest : plainRequest)(url, options, (response) => {
      response.on('close', () => resolve(response.statusCode ?? null)).resume();
    })
      .on('error', reject)
      .end(body);
  });
}

/** Retries while nothing listens, as when a development server restarts. After any other failure the server may have got the hook, so that is not retried. */
export async function forward(request: HookRequest): Promise<Forwarded> {
  for (let attempt = 1; ; attempt++) {
    const started = Date.now();
    try {
      return { status: await send(request), error: null, durationMs: Date.now() - started };
    } catch (caught) {
      const { code, message } = caught as NodeJS.ErrnoException;
      const error = code === 'ABORT_ERR' ? `no answer in ${TIMEOUT_SECONDS} s` : message || String(code);
      if (code !== 'ECONNREFUSED') return { status: null, error, durationMs: Date.now() - started };
      if (attempt === 1) note(`Nothing listens at ${request.url.host}. Waiting for it.`);
      await sleep(RETRY_MS);
    }
  }
}
