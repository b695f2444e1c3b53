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
  /** The child leaves the rest of the batch unrun. */
  last: boolean;
}

/** A child writes one of these a line, as JSON. It answers in order, so a death has one suspect. */
export type Message = 'ready' | Answer;

/** What a child writes to its standard error before it kills itself at a deadline. */
export const DEADLINE_MARK = 'deadline passed';
