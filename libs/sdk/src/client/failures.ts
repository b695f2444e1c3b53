import { type FieldError, HookyardError } from './error.js';

/** Retry-After holds seconds or a date. */
function secondsOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** The error for a response that did not come from Hookyard, but from a proxy or another program on that port. */
export function badAnswer(base: string, { status, headers }: Response): HookyardError {
  const location = headers.get('location');
  const detail = location
    ? `${base} redirects to ${location}. Use the URL that Hookyard itself has.`
    : `${base} answered with status ${status}, and not as Hookyard does. Check the URL, and any proxy.`;
  const retryAfterSeconds = secondsOf(headers.get('retry-after'));
  return new HookyardError({ status, code: 'bad_answer', detail, retryAfterSeconds });
}

export async function refusalOf(base: string, response: Response): Promise<HookyardError> {
  const problem = (await response.json().catch(() => null)) as Partial<Record<string, unknown>> | null;
  const { code, detail, errors } = problem ?? {};
  if (typeof code !== 'string' || typeof detail !== 'string') return badAnswer(base, response);
  return new HookyardError({
    status: response.status,
    code,
    detail,
    errors: Array.isArray(errors) ? (errors as FieldError[]) : [],
    retryAfterSeconds: secondsOf(response.headers.get('retry-after')),
  });
}

export function unreachable(base: string, cause: unknown): HookyardError {
  // Node's fetch says only "fetch failed", and keeps the reason in its cause.
  const { message, code } = ((cause as Error).cause ?? cause) as { message: string; code?: string };
  const detail = `Cannot reach Hookyard at ${base} (${message || String(code)}).`;
  return new HookyardError({ status: 0, code: 'unreachable', detail, cause });
}

export function timedOut(base: string, seconds: number): HookyardError {
  return new HookyardError({ status: 0, code: 'timeout', detail: `${base} gave no answer in ${seconds} s.` });
}
