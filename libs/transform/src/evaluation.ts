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
  /**
   * The expression was not run, because its circuit breaker is open after slow or killed evaluations. The breaker
   * closes again with time.
   */
  barred?: true;
}

export type Evaluated = { output: Json } | { nothing: true } | Failure;
