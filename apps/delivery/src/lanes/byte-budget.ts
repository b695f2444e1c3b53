import type { Lane } from './lane.js';

const TOTAL = 128 * 2 ** 20;
const LANE_SHARE = TOTAL / 8;
/** Each lane has this much of its own, so eight hanging endpoints cannot slow a ninth that sends small bodies. */
const LANE_FLOOR = 512 * 1024;
/** A request's socket and buffers weigh something too. */
const LEAST_WEIGHT = 16 * 1024;

/** Bounds memory by the bytes in flight, whatever the backlog. */
export class ByteBudget {
  private used = 0;

  /** How many requests of how many bytes in all a lane may add, if `rivals` lanes are asking at once. */
  allowance(lane: Lane, rivals = 1): { count: number; bytes: number } {
    const shared = Math.min(LANE_SHARE - lane.bytes, Math.floor((TOTAL - this.used) / rivals));
    const bytes = Math.max(shared, LANE_FLOOR - lane.bytes, 0);
    return { bytes, count: Math.floor(bytes / LEAST_WEIGHT) };
  }

  /** A lane may always have one request, however large. */
  fits(lane: Lane, size: number): boolean {
    return lane.leased === 0 || Math.max(size, LEAST_WEIGHT) <= this.allowance(lane).bytes;
  }

  take(lane: Lane, size: number): void {
    this.add(lane, 1, size);
  }

  giveBack(lane: Lane, size: number): void {
    this.add(lane, -1, size);
  }

  private add(lane: Lane, requests: number, size: number): void {
    const weight = requests * Math.max(size, LEAST_WEIGHT);
    lane.leased += requests;
    lane.bytes += weight;
    this.used += weight;
  }
}
