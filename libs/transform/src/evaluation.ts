import type { Json } from '@hookyard/json';

export interface Evaluation {
  expression: string;
  input: Json;
  /** Variables, named without their `$`. */
  bindings?: Record<string, Json>;
  maxOutputBytes: number;
}

export interface Failure {
  error: 'transform_failed' | 'transform_timeout' | 'transform_too_large';
  /** For support staff: at most 500 characters of well-formed text, without NUL. */
  detail: string;
  /** It was not run, because of what earlier evaluations cost. That ends by itself. */
  barred?: true;
}

export type Evaluated = { output: Json } | { nothing: true } | Failure;
