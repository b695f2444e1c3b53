import type { DeliveryError, WebhookSettings } from '@hookyard/contracts';

export type Limits = Pick<WebhookSettings, 'maxConcurrency' | 'ratePerSecond'>;

/** A job that has waited this long for its turn goes back to the queue, well before its lease is at risk. */
const LONGEST_WAIT_MS = 2000;
/** Timers fire late, so a start may count as this much earlier to keep up the rate. More would allow bursts. */
const CATCH_UP_MS = 3;
/** The concurrency for an endpoint that has stopped answering. More would only lose more deliveries to timeouts. */
export const CONCURRENCY_WHILE_SILENT = 4;

/** Makes a lane's leased jobs wait until the webhook's concurrency limit and rate limit let them start. */
export class Throttle {
  inFlight = 0;
  /** Requests that the lane's previous owner still has in flight. */
  inFlightElsewhere = 0;
  lastStart = -Infinity;
  /** Whether the endpoint has gone silent: a request timed out, and no other was answered after that one started. */
  silent = false;
  private answeredAt = -Infinity;
  private readonly waiters: { since: number; admit: (admitted: boolean) => void }[] = [];
  private timer: NodeJS.Timeout | undefined;
  private timerAt = Infinity;

  constructor(private readonly limits: () => Limits) {}

  get concurrency(): number {
    const { maxConcurrency } = this.limits();
    return this.silent ? Math.min(maxConcurrency, CONCURRENCY_WHILE_SILENT) : maxConcurrency;
  }

  noteEnd(error: DeliveryError | null, startedAt: number, now: number): void {
    if (error !== 'read_timeout' && error !== 'connect_timeout') this.answeredAt = now;
    this.silent = this.answeredAt < startedAt;
  }

  /**
   * Resolves to true when the request may start, and the caller must then call `release`. False means that the job must
   * go back to the queue.
   */
  acquire(): Promise<boolean> {
    return new Promise((admit) => {
      this.waiters.push({ since: Date.now(), admit });
      this.advance();
    });
  }

  release(): void {
    this.inFlight--;
    this.advance();
  }

  /** Sends every waiting job back to the queue. */
  rejectWaiters(): void {
    for (const { admit } of this.waiters.splice(0)) admit(false);
  }

  private advance(): void {
    const { ratePerSecond } = this.limits();
    const now = Date.now();
    for (let [first] = this.waiters; first; [first] = this.waiters) {
      const giveUpAt = first.since + LONGEST_WAIT_MS;
      const slot = ratePerSecond === null ? now : this.lastStart + 1000 / ratePerSecond;
      const full = this.inFlight + this.inFlightElsewhere >= this.concurrency;
      if (now >= giveUpAt) {
        this.rejectWaiters();
      } else if (full || slot > now) {
        this.advanceAt(full ? giveUpAt : Math.min(slot, giveUpAt), now);
        break;
      } else {
        this.lastStart = Math.max(slot, now - CATCH_UP_MS);
        this.inFlight++;
        this.waiters.shift()?.admit(true);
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
