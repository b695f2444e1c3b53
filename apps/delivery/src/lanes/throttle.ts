import type { WebhookSettings } from '@hookyard/contracts';

export type Limits = Pick<WebhookSettings, 'maxConcurrency' | 'ratePerSecond'>;

/** How an attempt ended: with some answer or error, with a timeout, or before any request was made. */
export type Ending = 'answered' | 'timed_out' | 'unsent';

/** The concurrency for an endpoint that has stopped answering. More would only lose more deliveries to timeouts. */
export const CONCURRENCY_WHILE_SILENT = 4;
/** Timers fire late, so a start may count as this much earlier to keep up the rate. More would allow bursts. */
const CATCH_UP_MS = 3;
/**
 * Beyond its concurrency, a lane leases as many jobs as it finished in this time. A fast endpoint so gets large
 * batches, and a slow one gets no extra jobs.
 */
const PREFETCH_MS = 250;

/** Counts one webhook's requests, and says when its concurrency limit and its rate limit let another start. */
export class Throttle {
  private inFlight = 0;
  private inFlightElsewhere = 0;
  private lastStart = -Infinity;
  private answeredAt = -Infinity;
  /** Whether the endpoint has gone silent: a request timed out, and no other was answered after that one started. */
  private silent = false;
  private finished = 0;
  private finishedAt = 0;

  constructor(private readonly limits: () => Limits) {}

  /** The earliest time of the next start, or `Infinity` if a request must end first. */
  get nextStartAt(): number {
    return this.freeSlots > 0 ? this.nextSlotAt : Infinity;
  }

  /** The earliest time at which the rate makes it worth leasing another job. */
  get nextLeaseAt(): number {
    return Math.ceil(this.nextSlotAt - PREFETCH_MS);
  }

  /** How many jobs can be expected to start in the next moment. */
  startsSoon(now: number): number {
    const { ratePerSecond } = this.limits();
    const starts = this.freeSlots + Math.floor(this.expectedToEnd(now, PREFETCH_MS));
    if (ratePerSecond === null) return starts;
    const remainingMs = now + PREFETCH_MS - Math.max(this.nextSlotAt, now);
    return Math.min(starts, Math.floor((remainingMs * ratePerSecond) / 1000) + 1);
  }

  /** How many requests will end within a time, going by a count of the latest ones that decays exponentially. */
  expectedToEnd(now: number, withinMs: number): number {
    return this.silent ? 0 : (this.recentlyFinished(now) * withinMs) / PREFETCH_MS;
  }

  started(now: number): void {
    this.lastStart = Math.max(this.nextSlotAt, now - CATCH_UP_MS);
    this.inFlight++;
  }

  ended(ending: Ending, startedAt: number, now: number): void {
    this.inFlight--;
    this.finished = this.recentlyFinished(now) + 1;
    this.finishedAt = now;
    if (ending === 'answered') this.answeredAt = now;
    if (ending !== 'unsent') this.silent = this.answeredAt < startedAt;
  }

  /** The lane's previous owner still has this many requests open. */
  sharedWith(inFlightElsewhere: number): void {
    this.inFlightElsewhere = inFlightElsewhere;
  }

  /** An edit may have mended the webhook's URL, so the lane gets its full concurrency back. */
  edited(): void {
    this.silent = false;
  }

  private get freeSlots(): number {
    const { maxConcurrency } = this.limits();
    const concurrency = this.silent ? Math.min(maxConcurrency, CONCURRENCY_WHILE_SILENT) : maxConcurrency;
    return concurrency - this.inFlight - this.inFlightElsewhere;
  }

  private get nextSlotAt(): number {
    const { ratePerSecond } = this.limits();
    return ratePerSecond === null ? -Infinity : this.lastStart + 1000 / ratePerSecond;
  }

  private recentlyFinished(now: number): number {
    return this.finished * Math.exp(Math.min(this.finishedAt - now, 0) / PREFETCH_MS);
  }
}
