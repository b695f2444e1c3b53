import type { DeliveryError, WebhookSettings } from '@hookyard/contracts';

export type Limits = Pick<WebhookSettings, 'maxConcurrency' | 'ratePerSecond'>;

/** A job that has waited this long for its turn goes back to the queue, well before its lease is at risk. */
const LONGEST_WAIT_MS = 2000;
/** Timers fire late. Making up this much keeps the rate, and making up more would be a burst. */
const CATCH_UP_MS = 3;
/** More would only hold sockets, and lose more deliveries to timeouts. */
export const AT_ONCE_WHILE_SILENT = 4;

/** Where a lane's leased jobs wait for their turn under its concurrency and its rate. */
export class Line {
  sending = 0;
  /** Requests that the lane's previous owner still has in flight. */
  foreign = 0;
  lastStart = -Infinity;
  /** A request has timed out, and none has been answered since it started. */
  silent = false;
  private answeredAt = -Infinity;
  private readonly waiting: { since: number; admit: (admitted: boolean) => void }[] = [];
  private timer: NodeJS.Timeout | undefined;
  private timerAt = Infinity;

  constructor(private readonly limits: () => Limits) {}

  get concurrency(): number {
    const { maxConcurrency } = this.limits();
    return this.silent ? Math.min(maxConcurrency, AT_ONCE_WHILE_SILENT) : maxConcurrency;
  }

  noteEnd(error: DeliveryError | null, startedAt: number, now: number): void {
    if (error !== 'read_timeout' && error !== 'connect_timeout') this.answeredAt = now;
    this.silent = this.answeredAt < startedAt;
  }

  /** Resolves to true when the request may start, and `leave` must follow. False means that it waited too long. */
  enter(): Promise<boolean> {
    return new Promise((admit) => {
      this.waiting.push({ since: Date.now(), admit });
      this.advance();
    });
  }

  leave(): void {
    this.sending--;
    this.advance();
  }

  /** Sends everyone who waits back to the queue. */
  dismiss(): void {
    for (const { admit } of this.waiting.splice(0)) admit(false);
  }

  private advance(): void {
    const { ratePerSecond } = this.limits();
    const now = Date.now();
    for (let [first] = this.waiting; first; [first] = this.waiting) {
      const giveUpAt = first.since + LONGEST_WAIT_MS;
      const slot = ratePerSecond === null ? now : this.lastStart + 1000 / ratePerSecond;
      const full = this.sending + this.foreign >= this.concurrency;
      if (now >= giveUpAt) {
        this.dismiss();
      } else if (full || slot > now) {
        this.advanceAt(full ? giveUpAt : Math.min(slot, giveUpAt), now);
        break;
      } else {
        this.lastStart = Math.max(slot, now - CATCH_UP_MS);
        this.sending++;
        this.waiting.shift()?.admit(true);
      }
    }
  }

  private advanceAt(at: number, now: number): void {
    if (at >= this.timerAt) return;
    clearTimeout(this.timer);
    this.timerAt = at;
    this.timer = setTimeout(() => {
      this.timerAt = Infinity;
      this.advance();
    }, at - now);
  }
}
