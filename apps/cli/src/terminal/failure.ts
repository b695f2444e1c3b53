import { HookyardError } from '@hookyard/sdk/client';
import { note } from './output.js';

export const EXIT = { failed: 1, usage: 2, unavailable: 3 };

const MAX_LINES = 20;

/** An expected error that stops a command. Its lines are shown to the user, without a stack trace. */
export class Failure extends Error {
  constructor(
    readonly lines: string | string[],
    readonly exitCode = EXIT.failed,
  ) {
    super([lines].flat().join('\n'));
  }
}

/** Whether trying again later may help. */
export function isOutage(error: unknown): error is HookyardError {
  return (
    error instanceof HookyardError &&
    (['unreachable', 'timeout', 'rate_limited'].includes(error.code) || error.status >= 502)
  );
}

export function exitCodeOf(error: HookyardError): number {
  if (error.code === 'bad_call') return EXIT.usage;
  return isOutage(error) ? EXIT.unavailable : EXIT.failed;
}

export function abridged(lines: string[]): string[] {
  return lines.length > MAX_LINES
    ? [...lines.slice(0, MAX_LINES), `And ${lines.length - MAX_LINES} more.`]
    : lines;
}

/** Prints an expected error and returns its exit code. An unexpected error is rethrown, so that its stack is shown. */
export function explain(error: unknown): number {
  if (error instanceof Failure) {
    [error.lines].flat().forEach(note);
    return error.exitCode;
  }
  if (error instanceof HookyardError) {
    note(error.detail);
    if (error.code === 'account_required') note('Here, that is --account <id>.');
    if (error.code === 'unreachable')
      note('Start it with "hookyard serve", or name it with --url or HOOKYARD_URL.');
    return exitCodeOf(error);
  }
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  note(error.message);
  return EXIT.failed;
}
