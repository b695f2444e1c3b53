import type { HookyardError } from './error.js';
import type { AnyCall, Method } from './types.js';

const FIRST_WAIT_MS = 250;
const LONGEST_BACKOFF_MS = 8000;
const LONGEST_RETRY_AFTER_SECONDS = 60;
const POSTS_THAT_ONLY_READ = /\/(differences|previews?)$/;

function hasId(event: unknown): boolean {
  return typeof event === 'object' && event !== null && 'id' in event && Boolean(event.id);
}

/** Whether making this call twice does no more than making it once. */
export function isRepeatable(method: Method, template: string, { idempotencyKey, body }: AnyCall): boolean {
  if (method !== 'post' || POSTS_THAT_ONLY_READ.test(template)) return true;
  // No other route heeds the key.
  return template.startsWith('/v1/events') && (Boolean(idempotencyKey) || [body].flat().every(hasId));
}

/** Whether the call may have taken effect, though it failed. */
export function isInDoubt({ status, code }: HookyardError): boolean {
  return code === 'unreachable' || code === 'timeout' || [502, 503, 504].includes(status);
}

/** Milliseconds until the next try, or undefined if there must be none. */
export function retryWait(
  error: HookyardError,
  repeatable: boolean,
  tries: number,
  random: number,
): number | undefined {
  if (error.code !== 'rate_limited' && !(repeatable && (isInDoubt(error) || error.status === 429)))
    return undefined;
  const asked = error.retryAfterSeconds ?? 0;
  if (asked > LONGEST_RETRY_AFTER_SECONDS) return undefined;
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_BACKOFF_MS);
  return Math.max(asked * 1000, backoff / 2) + (random * backoff) / 2;
}

export function wait(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);
  });
}
