import type { Job } from '../queue/job.js';

const TOTAL = 128 * 2 ** 20;
const LANE_SHARE = TOTAL / 8;
/** Each lane may use this much beyond the total, so hanging endpoints that fill it cannot slow one with small bodies. */
const LANE_FLOOR = 512 * 1024;
/** An account that holds this much has lost its lanes' floors, however many lanes it has. */
const ACCOUNT_CEILING = 192 * 2 ** 20;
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
  /** Whether a lane that holds nothing may have one request of this size, though that is more than is free. */
  allowsOne(bytes: number): boolean;
  /** Takes bytes, or gives them back if the number is negative. */
  add(bytes: number): void;
}

/** Bounds the memory that jobs take, whatever the backlog. An account gets at most half of what the others leave. */
export class ByteBudget {
  private used = 0;
  private readonly accounts = new Map<string, { used: number }>();

  /** `onRoom` is called when an account comes back under its ceiling, since its lanes may be waiting for that. */
  constructor(private readonly onRoom: () => void = () => undefined) {}

  share(accountId: string): BudgetShare {
    const account = this.accounts.get(accountId) ?? { used: 0 };
    this.accounts.set(accountId, account);
    let own = 0;
    return {
      free: (competingLanes = 1) => {
        const forAccount = (TOTAL - this.used - account.used) / 2;
        const shared = Math.min(LANE_SHARE - own, Math.floor(forAccount / competingLanes));
        return Math.max(shared, account.used < ACCOUNT_CEILING ? LANE_FLOOR - own : 0, 0);
      },
      allowsOne: (bytes) => bytes <= MIN_REQUEST_BYTES || account.used < ACCOUNT_CEILING,
      add: (bytes) => {
        const wasAtCeiling = account.used >= ACCOUNT_CEILING;
        own += bytes;
        account.used += bytes;
        this.used += bytes;
        if (wasAtCeiling && account.used < ACCOUNT_CEILING) this.onRoom();
      },
    };
  }
}
