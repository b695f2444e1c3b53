export interface FieldError {
  /** A JSON pointer into the request's body. */
  pointer: string;
  detail: string;
}

interface ErrorFields {
  status: number;
  code: string;
  detail: string;
  errors?: FieldError[];
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** A call that was refused, or that got no answer. */
export class HookyardError extends Error {
  override readonly name = 'HookyardError';
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;
  /** The API's code, or the client's own: `unreachable`, `timeout`, `bad_answer` or `bad_call`. */
  readonly code: string;
  readonly detail: string;
  readonly errors: FieldError[];
  readonly retryAfterSeconds: number | undefined;

  constructor({ status, code, detail, errors = [], retryAfterSeconds, cause }: ErrorFields) {
    super(detail, cause === undefined ? undefined : { cause });
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.errors = errors;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** The error for a call with invalid arguments, which is refused before any request is sent. */
export function badCall(detail: string, cause?: unknown): HookyardError {
  return new HookyardError({ status: 0, code: 'bad_call', detail, cause });
}
