import type { Failure } from './evaluation.js';

/** A child reads batches of these, each as a 4-byte length and the V8 serialization of an array. */
export interface Request {
  expression: string;
  input: Buffer;
  bindings: [name: string, value: Buffer][];
  inputBytes: number;
  maxOutputBytes: number;
  deadlineMs: number;
}

export type Result = { text: string } | { nothing: true } | Failure;

export interface Answer {
  result: Result;
  runningMs: number;
  /** This is the child's last answer for the batch. It has not run the requests after this one. */
  last: boolean;
}

/**
 * A child writes one of these a line, as JSON. It answers in order, so if it dies, it was running the first unanswered
 * request.
 */
export type Message = 'ready' | Answer;

/** What a child writes to its standard error before it kills itself at a deadline. */
export const DEADLINE_MARK = 'deadline passed';

export function timeoutOf({ deadlineMs }: Request): Failure {
  const detail = `The transform was stopped after running for ${Math.round(deadlineMs)} ms. Look for endless recursion or a slow regular expression.`;
  return { error: 'transform_timeout', detail };
}
