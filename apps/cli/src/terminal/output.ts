import { stringifyExact } from '@hookyard/sdk/client';
import { printable, printableLines } from './printable.js';

const closed = new AbortController();

/** Aborted once nobody reads standard output, as after `| head`. */
export const readerGone: AbortSignal = closed.signal;

/**
 * Ignores EPIPE on standard output and standard error. A command that changes things then runs to its end, and one that
 * only prints can watch `readerGone` and stop.
 */
export function tolerateClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      if (stream === process.stdout) closed.abort();
    });
  }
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
