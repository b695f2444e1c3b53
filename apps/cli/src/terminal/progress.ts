const LOGGED_EVERY_MS = 2000;
const CLEAR_LINE = '\r\x1b[K';

/**
 * Shows progress on standard error. A terminal gets one line that is redrawn, and a file or pipe gets a line every few
 * seconds.
 */
export class Progress {
  private loggedAt = 0;

  constructor(private readonly verb: string) {}

  show(done: number, total: number): void {
    const line = `${this.verb} ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`;
    if (process.stderr.isTTY) {
      process.stderr.write(CLEAR_LINE + line);
    } else if (done < total && Date.now() - this.loggedAt >= LOGGED_EVERY_MS) {
      process.stderr.write(`${line}\n`);
      this.loggedAt = Date.now();
    }
  }

  end(): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}
