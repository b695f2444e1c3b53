import type { Job } from '../queue/job.js';

const TOTAL = 128 * 2 ** 20;
const LANE_SHARE = TOTAL / 8;
/** Each lane may always use this much, so hanging endpoints that fill the total cannot slow one with small bodies. */
const LANE_FLOOR = 512 * 1024;
/** The least that a request counts for, since its socket and buffers take memory too. */
export const MIN_REQUEST_BYTES = 16 * 1024;
const FACTS_BYTES = 1024;

/** What a job counts for once it is leased or in flight. */
export function requestBytes({ body }: Pick<Job, 'body'>): number {
  return Math.max(body?.length ?? 0, MIN_REQUEST_BYTES);
}

/** What a job with no row counts for while it waits. It has no socket yet. */
export function waitingBytes({ body }: Pick<Job, 'body'>): number {
  return (body?.length ?? 0) + FACTS_BYTES;
}

/** One lane's part of the budget. */
export interface BudgetShare {
  /** How many more bytes the lane may take while it shares the rest with competing lanes. */
  free(competingLanes?: number): number;
  /** Takes bytes, or gives them back if the number is negative. */
  add(bytes: number): void;
}

/** Bounds the memory that jobs take, whatever the backlog. */
export class ByteBudget {
  private used = 0;

  share(): BudgetShare {
    let own = 0;
    return {
      free: (competingLanes = 1) => {
        const shared = Math.min(LANE_SHARE - own, Math.floor((TOTAL - this.used) / competingLanes));
        return Math.max(shared, LANE_FLOOR - own, 0);
      },
      add: (bytes) => {
        own += bytes;
        this.used += bytes;
      },
    };
  }
}
