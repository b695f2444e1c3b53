import { appendFileSync, renameSync, statSync } from 'node:fs';

const MAX_BYTES = 2 * 1024 * 1024;

/** Appends to a log that keeps one older file, so the two stay near twice the limit. */
export function appendToLog(file: string, chunk: Buffer): void {
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) >= MAX_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, chunk, { mode: 0o600 });
  } catch {
    // A full disk must not take Hookyard down by way of a child's log.
  }
}

/** The few lines of a child's output that best explain a failure. */
export function lastRelevantLines(lines: string[]): string[] {
  const prose = lines.map((line) => line.trim()).filter((line) => line && !/^(at |\.\.\. \d+ )/.test(line));
  const errors = prose.filter((line) => /error|fatal|panic|exception/i.test(line));
  return [...new Set(errors.length > 0 ? errors : prose)].slice(-3).map((line) => line.slice(0, 400));
}
