import { RecentCost } from '@hookyard/turns';
import type { Asker, Ran, Request } from '../protocol.js';

const BATCH_JOBS = 64;
const BATCH_BYTES = 256 * 1024;
/** An account has this recent cost if it keeps a process running a tenth of the time, or has just had one killed. */
const BUSY_MS = 300;
const SLOW_MS = 200;

/** The tasks of one owner. They run in one process at a time, which leaves the others free. */
export interface Lane {
  account: string;
  key: string;
  waiting: Job[];
  isRunning: boolean;
}

export interface Job {
  request: Request;
  /** A job that is no longer wanted when its turn comes is resolved with nothing. */
  isWanted: () => boolean;
  /** How often a child has died while running this job, for a reason other than time or memory. */
  unexplainedDeaths: number;
  resolve(ran?: Ran): void;
  reject(error: unknown): void;
}

/** Some of a lane's jobs that a process has been given and has yet to answer. The first is the one that is running. */
export interface Batch {
  lane: Lane;
  jobs: Job[];
}

/** Serves the account that has run least lately, and within it the lane that has. */
export class Queue {
  private readonly lanes = new Map<string, Lane>();
  private readonly accountCosts = new RecentCost();
  private readonly laneCosts = new RecentCost();
  /** The same, of slow tasks alone. */
  private readonly slowCosts = new RecentCost();

  add({ account, owner }: Asker, job: Job): void {
    const key = `${account} ${owner}`;
    const lane = this.lanes.get(key) ?? { account, key, waiting: [], isRunning: false };
    this.lanes.set(key, lane);
    lane.waiting.push(job);
  }

  /**
   * The lanes that could run now, by what their accounts have run lately. An account that is running counts as busy.
   * Once `mostSlow` lanes are running that are not known to be quick, a busy account's others of that kind are left out.
   */
  waitingLanes(mostSlow: number): Record<'quiet' | 'unknown' | 'busy', Lane[]> {
    const lanes = [...this.lanes.values()];
    const running = new Set(lanes.filter(({ isRunning }) => isRunning).map(({ account }) => account));
    const mayBeSlow = ({ key }: Lane): boolean => this.laneCosts.of(key) === 0 || this.slowCosts.of(key) > 0;
    const isFull = lanes.filter((lane) => lane.isRunning && mayBeSlow(lane)).length >= mostSlow;
    const waiting: ReturnType<Queue['waitingLanes']> = { quiet: [], unknown: [], busy: [] };
    for (const lane of lanes.filter(({ isRunning }) => !isRunning)) {
      const ms = running.has(lane.account) ? Infinity : this.accountCosts.of(lane.account);
      if (ms > BUSY_MS && isFull && mayBeSlow(lane)) continue;
      waiting[ms > BUSY_MS ? 'busy' : ms > 0 ? 'quiet' : 'unknown'].push(lane);
    }
    return waiting;
  }

  /** Takes a batch from the best of these lanes. It has no jobs if all of their callers have left. `end` must follow. */
  take(among: Lane[]): Batch | undefined {
    const account = this.accountCosts.cheapest(among, (lane) => lane.account)?.account;
    const lane = this.laneCosts.cheapest(
      among.filter((each) => each.account === account),
      ({ key }) => key,
    );
    if (!lane) return undefined;
    lane.isRunning = true;
    const jobs: Job[] = [];
    for (
      let bytes = 0, job;
      jobs.length < BATCH_JOBS && bytes < BATCH_BYTES && (job = lane.waiting.shift());
    ) {
      if (!job.isWanted()) {
        job.resolve();
        continue;
      }
      jobs.push(job);
      bytes += job.request.bytes;
    }
    return { lane, jobs };
  }

  charge({ account, key }: Lane, runningMs: number): void {
    this.accountCosts.add(account, runningMs);
    this.laneCosts.add(key, runningMs);
    if (runningMs > SLOW_MS) this.slowCosts.add(key, runningMs);
  }

  /** Ends a batch, and takes back its jobs that were not run. */
  end({ lane, jobs }: Batch): void {
    lane.isRunning = false;
    lane.waiting.unshift(...jobs.splice(0));
    if (lane.waiting.length === 0) this.lanes.delete(lane.key);
  }

  rejectWaiting(error: Error): void {
    for (const lane of this.lanes.values()) {
      for (const job of lane.waiting.splice(0)) job.reject(error);
      if (!lane.isRunning) this.lanes.delete(lane.key);
    }
  }
}
