import type { Evaluated } from '../evaluation.js';
import type { Request } from '../protocol.js';
import { Breaker } from './breaker.js';

const BATCH_JOBS = 64;
const BATCH_BYTES = 256 * 1024;
const SWEEP_EVERY_MS = 10_000;

/** The evaluations of one owner's expression. They run in one process at a time, which leaves the others free. */
export interface Lane {
  breaker: Breaker;
  waiting: Job[];
  running: number;
}

export interface Job {
  lane: Lane;
  request: Request;
  /** How often a child has died while running this job, for a reason other than time or memory. */
  unexplainedDeaths: number;
  resolve(evaluated: Evaluated): void;
  reject(error: Error): void;
}

/** Serves the lanes round-robin. The jobs of a lane whose circuit breaker is open fail at once. */
export class Queue {
  private readonly lanes = new Map<string, Lane>();
  /** The lanes with something waiting, the one that ran longest ago first. */
  private readonly turns = new Set<Lane>();
  private sweptAt = 0;

  constructor(private readonly timeoutMs: number) {}

  add(owner: string, job: Omit<Job, 'lane' | 'unexplainedDeaths'>, now: number): void {
    this.sweep(now);
    const key = `${owner.length}:${owner}${job.request.expression}`;
    const lane = this.lanes.get(key) ?? { breaker: new Breaker(this.timeoutMs), waiting: [], running: 0 };
    this.lanes.set(key, lane);
    lane.waiting.push({ ...job, lane, unexplainedDeaths: 0 });
    this.turns.add(lane);
    this.refuse(lane, now);
  }

  take(): Job[] {
    const batch: Job[] = [];
    let bytes = 0;
    for (const lane of this.turns) {
      if (lane.running > 0) continue;
      for (const job of lane.waiting) {
        bytes += job.request.inputBytes + job.request.expression.length;
        if (batch.length === BATCH_JOBS || (batch.length > 0 && bytes > BATCH_BYTES)) break;
        batch.push(job);
        lane.running++;
      }
      lane.waiting.splice(0, lane.running);
      if (batch.length === BATCH_JOBS || bytes > BATCH_BYTES) break;
    }
    return batch;
  }

  finish(job: Job, evaluated: Evaluated, now: number): void {
    const { lane } = job;
    lane.running--;
    job.resolve(evaluated);
    this.turns.delete(lane);
    this.turns.add(lane);
    this.refuse(lane, now);
  }

  /** Takes back jobs that were not run. Their lanes keep their places. */
  putBack(jobs: Job[], now: number): void {
    for (const job of jobs.toReversed()) {
      job.lane.running--;
      job.lane.waiting.unshift(job);
      this.refuse(job.lane, now);
    }
  }

  rejectWaiting(error: Error): void {
    for (const lane of this.turns) {
      for (const job of lane.waiting.splice(0)) job.reject(error);
      if (lane.running === 0) this.turns.delete(lane);
    }
  }

  private refuse(lane: Lane, now: number): void {
    const refusal = lane.breaker.refusal(now);
    if (refusal) for (const job of lane.waiting.splice(0)) job.resolve({ ...refusal });
    if (lane.waiting.length + lane.running === 0) this.turns.delete(lane);
  }

  private sweep(now: number): void {
    if (now - this.sweptAt < SWEEP_EVERY_MS) return;
    this.sweptAt = now;
    for (const [key, lane] of this.lanes) {
      if (!this.turns.has(lane) && lane.breaker.isClean(now)) this.lanes.delete(key);
    }
  }
}
