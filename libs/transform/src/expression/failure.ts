import type { Failure } from '../evaluation.js';

const MAX_CAUSE = 400;
const TOO_LARGE = new Set(['D2014', 'D2015', 'D2016']);
const RAISED = new Set(['D3137', 'D3141']);

/** An error whose message is already written for support staff. */
export class TransformError extends Error {
  constructor(
    message: string,
    readonly error: Failure['error'] = 'transform_failed',
    public position?: number,
  ) {
    super(message);
  }
}

/** What JSONata throws, which is a plain object and not an `Error`. */
interface Thrown {
  code?: string;
  message?: string;
  position?: number;
}

/**
 * Shortens and cleans a message. It may quote any amount of the input, and Postgres stores neither NUL nor half a
 * surrogate pair.
 */
function tidy(message: string): string {
  const cut = message.length > MAX_CAUSE ? `${message.slice(0, MAX_CAUSE)}…` : message;
  return cut
    .toWellFormed()
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .replace(/\.$/, '');
}

function place({ position }: Thrown): string {
  return Number.isInteger(position) ? ` at position ${String(position)}` : '';
}

function overflowed({ code, message }: Thrown): boolean {
  return code === 'D1011' || (code === undefined && message === 'Maximum call stack size exceeded');
}

export function describeInvalid(error: unknown): string {
  const thrown = error as Thrown;
  const cause = overflowed(thrown) ? 'it is nested too deeply' : tidy(thrown.message ?? 'it cannot be read');
  return `The expression is not valid${place(thrown)}: ${cause}.`;
}

export function describeFailure(error: unknown): Failure {
  const thrown = error as Thrown;
  const { code = '', message = 'the cause is unknown' } = thrown;
  const failure = (kind: Failure['error'], cause: string): Failure => ({
    error: kind,
    detail: `The transform failed${place(thrown)}: ${cause}.`,
  });
  if (error instanceof TransformError) return failure(error.error, tidy(message));
  if (overflowed(thrown)) return failure('transform_failed', 'its calls or values are nested too deeply');
  if (RAISED.has(code)) return failure('transform_failed', `it raised the error "${tidy(message)}"`);
  const tooLarge = TOO_LARGE.has(code) || /^Invalid (string|array) length/.test(message);
  return failure(tooLarge ? 'transform_too_large' : 'transform_failed', tidy(message));
}
