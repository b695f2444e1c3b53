import { stringifyExact } from '@hookyard/sdk/client';
import { printable, printableLines } from './printable.js';

const closed = new AbortController();

/** Aborted once standard output takes no more, as after `| head` or on a full disk. */
export const readerGone: AbortSignal = closed.signal;

/**
 * Keeps a failed write to standard output or standard error from ending the process. A command that changes things then
 * runs to its end, and one that only prints can watch `readerGone` and stop. `onLoss` is called once if output is lost for
 * another reason than that its reader has left.
 */
export function tolerateOutputErrors(onLoss: () => void): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (readerGone.aborted) return;
    closed.abort();
    if (code === 'EPIPE') return;
    note(`Some output is lost: ${code === 'ENOSPC' ? 'the disk that it goes to is full' : message}.`);
    onLoss();
  });
}

/** Prints a line of the command's result to standard output. */
export function print(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

/** Prints a line that is not part of the result to standard error. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printableLines(stringifyExact(value, 2))}\n`);
}

export function printJsonLine(value: unknown): void {
  print(stringifyExact(value));
}

/** Prints `result` as JSON under --json, and otherwise prints `lines`. */
export function report({ json }: { json?: boolean }, result: unknown, ...lines: string[]): void {
  if (json) printJson(result);
  else lines.forEach(print);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
