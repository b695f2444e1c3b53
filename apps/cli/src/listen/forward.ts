import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { note } from '../terminal/output.js';
import type { HookRequest } from './hook-request.js';

/** Long enough to sit at a breakpoint. */
const TIMEOUT_SECONDS = 300;
const RETRY_MS = 500;

export interface Forwarded {
  status: number | null;
  error: string | null;
  durationMs: number;
}

/** Not with fetch, which adds headers of its own and refuses some ports. */
function statusOf({ method, url, headers, body }: HookRequest): Promise<number | null> {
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

/** Waits while nothing listens, as when a development server restarts. Any other failure may have been handled. */
export async function forward(request: HookRequest): Promise<Forwarded> {
  for (let tries = 1; ; tries++) {
    const started = Date.now();
    try {
      return { status: await statusOf(request), error: null, durationMs: Date.now() - started };
    } catch (caught) {
      const { code, message } = caught as NodeJS.ErrnoException;
      const error = code === 'ABORT_ERR' ? `no answer in ${TIMEOUT_SECONDS} s` : message || String(code);
      if (code !== 'ECONNREFUSED') return { status: null, error, durationMs: Date.now() - started };
      if (tries === 1) note(`Nothing listens at ${request.url.host}. Waiting for it.`);
      await sleep(RETRY_MS);
    }
  }
}
