import { type Limits, Throttle } from './throttle.js';

/**
 * Beyond its concurrency, a lane leases as many jobs as it finished in this time. A fast endpoint so gets large
 * batches, and a slow one gets no extra jobs.
 */
const PREFETCH_MS = 250;

/** What this process knows about one webhook's queue: the jobs that it has leased, and when the next row is due. */
export class Lane {
  readonly throttle: Throttle;
  /** How many jobs are leased: in flight, or waiting in the throttle. */
  leased = 0;
  bytes = 0;
  /** None of the lane's rows is due before this time. */
  dueAt = Infinity;
  /** The body size of the next due row, or 0 if that is not known. */
  nextSize = 0;
  /** Whether a statement that leases rows for this lane is running. */
  leasing = false;
  /**
   * How often the lane has been marked stale since it was last reconciled. A stale lane may have rows that disagree
   * with its webhook's state, and leases nothing.
   */
  staleMarks = 0;
  /** The value of the webhook's `ordered` setting for which the rows' order keys were computed, if that is known. */
  keyedAsOrdered: boolean | undefined;
  private finished = 0;
  private finishedAt = 0;

  constructor(
    readonly webhook: string,
    private readonly limits: () => Limits,
  ) {
    this.throttle = new Throttle(limits);
  }

  /** How many more jobs the lane may lease now. */
  room(now: number): number {
    if (this.leasing || this.staleMarks > 0) return 0;
    const { ratePerSecond } = this.limits();
    const { concurrency, inFlightElsewhere, silent } = this.throttle;
    const free =
      concurrency - inFlightElsewhere + (silent ? 0 : Math.floor(this.recentlyFinished(now))) - this.leased;
    if (ratePerSecond === null) return Math.max(free, 0);
    const interval = 1000 / ratePerSecond;
    const starts =
      Math.floor((now + PREFETCH_MS - Math.max(this.throttle.lastStart + interval, now)) / interval) + 1;
    return Math.max(Math.min(free, starts - this.unsent), 0);
  }

  /**
   * Leasing two rows costs as much as leasing a hundred, so the lane waits until half of its prefetched jobs have
   * started.
   */
  wantsMore(now: number): boolean {
    return this.room(now) >= Math.max(this.unsent, 1);
  }

  /** When the lane next has a due row that its rate allows. A request that starts or ends also wakes the dispatcher. */
  get wakesAt(): number {
    const { ratePerSecond } = this.limits();
    const nextStart = ratePerSecond === null ? 0 : this.throttle.lastStart + 1000 / ratePerSecond;
    return Math.max(this.dueAt, Math.ceil(nextStart - PREFETCH_MS));
  }

  noteFinished(now: number): void {
    this.finished = this.recentlyFinished(now) + 1;
    this.finishedAt = now;
  }

  private get unsent(): number {
    return this.leased - this.throttle.inFlight;
  }

  /** Estimates how many requests the lane finished in the last `PREFETCH_MS`, as a count that decays exponentially. */
  private recentlyFinished(now: number): number {
    return this.finished * Math.exp(Math.min(this.finishedAt - now, 0) / PREFETCH_MS);
  }
}
