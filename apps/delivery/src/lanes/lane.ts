import { type Limits, Line } from './line.js';

/** A lane leases ahead as much as it finished in this long, so a fast endpoint gets large batches and a slow one none. */
const AHEAD_MS = 250;

/** One webhook's share of this process: what it has leased, and when its queue next needs a look. */
export class Lane {
  readonly line: Line;
  /** Jobs that are being sent, or are about to be. */
  leased = 0;
  bytes = 0;
  /** No row is due before this. */
  dueAt = Infinity;
  /** The size of the row that is due next, as far as is known. */
  nextSize = 0;
  claiming = false;
  /** How many times its rows may have come to disagree with the registry. It leases nothing until they are reviewed. */
  doubts = 0;
  /** The value of `ordered` that its rows' order keys are known to follow. */
  keyedFor: boolean | undefined;
  private finished = 0;
  private finishedAt = 0;

  constructor(
    readonly webhook: string,
    private readonly limits: () => Limits,
  ) {
    this.line = new Line(limits);
  }

  /** How many more jobs it may lease now. */
  room(now: number): number {
    if (this.claiming || this.doubts > 0) return 0;
    const { ratePerSecond } = this.limits();
    const { concurrency, foreign, silent } = this.line;
    const free = concurrency - foreign + (silent ? 0 : Math.floor(this.lately(now))) - this.leased;
    if (ratePerSecond === null) return Math.max(free, 0);
    const interval = 1000 / ratePerSecond;
    const starts =
      Math.floor((now + AHEAD_MS - Math.max(this.line.lastStart + interval, now)) / interval) + 1;
    return Math.max(Math.min(free, starts - this.unsent), 0);
  }

  /** A claim for a row or two costs as much as one for a hundred, so it waits until the line is half empty. */
  wantsMore(now: number): boolean {
    return this.room(now) >= Math.max(this.unsent, 1);
  }

  /** When time alone will give it work and room. A request that starts or ends wakes the dispatcher by itself. */
  get wakesAt(): number {
    const { ratePerSecond } = this.limits();
    const nextStart = ratePerSecond === null ? 0 : this.line.lastStart + 1000 / ratePerSecond;
    return Math.max(this.dueAt, Math.ceil(nextStart - AHEAD_MS));
  }

  noteFinished(now: number): void {
    this.finished = this.lately(now) + 1;
    this.finishedAt = now;
  }

  private get unsent(): number {
    return this.leased - this.line.sending;
  }

  /** About how many requests it finished in the last `AHEAD_MS`. */
  private lately(now: number): number {
    return this.finished * Math.exp(Math.min(this.finishedAt - now, 0) / AHEAD_MS);
  }
}
