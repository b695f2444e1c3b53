import type { z } from 'zod';
import { type FieldError, Problem } from './problem.js';

const MAX_ERRORS = 100;
const MAX_NAME = 100;
const TYPES: Partial<Record<string, string>> = {
  int: 'a whole number',
  object: 'an object',
  record: 'an object',
  array: 'an array',
  boolean: 'true or false',
};

export function pointerTo(path: readonly PropertyKey[]): string {
  return path
    .map((step) => `/${String(step).slice(0, MAX_NAME).replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'This field is required.';
  if (issue.code === 'invalid_type') return `Must be ${TYPES[issue.expected] ?? `a ${issue.expected}`}.`;
  if (issue.code === 'invalid_value') return `Must be one of: ${issue.values.join(', ')}.`;
  if (issue.code !== 'unrecognized_keys') return undefined;
  const known = Object.keys((issue.inst as z.ZodObject).shape);
  return known.length > 0
    ? `Unknown field. The fields here are: ${known.join(', ')}.`
    : 'No field is taken here.';
}

function fieldErrors(issue: z.core.$ZodIssue): FieldError[] {
  const paths =
    issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
  const detail = issue.message.endsWith('.') ? issue.message : `${issue.message}.`;
  return paths.map((path) => ({ pointer: pointerTo(path), detail }));
}

/** Parses input, or throws a 422 that points at each bad field. */
export function validate<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  // Passing options doubles the cost of a parse, so only bad input pays for the wording.
  const issues = schema.safeParse(input, { error: wording }).error?.issues ?? [];
  throw Problem.invalid(issues.slice(0, MAX_ERRORS).flatMap(fieldErrors).slice(0, MAX_ERRORS));
}
