import type { Progress } from '@hookyard/platform';

/** Shows each stage's progress on stderr: in place on a terminal, and otherwise as a line every few seconds. */
export function showProgress(): (progress: Progress) => void {
  const { isTTY } = process.stderr;
  let shownAt = 0;
  return ({ stage, done, total, skipped }) => {
    const ended = done === total;
    if (!ended && Date.now() - shownAt < (isTTY ? 100 : 5000)) return;
    shownAt = Date.now();
    const passed = skipped > 0 ? ` (${skipped} cannot be read, and were passed over)` : '';
    process.stderr.write(`${stage}: ${done} of ${total} records${passed}${isTTY && !ended ? '\r' : '\n'}`);
  };
}
