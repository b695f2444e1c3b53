import type { Lane } from './lane.js';

const TOTAL = 128 * 2 ** 20;
const LANE_SHARE = TOTAL / 8;
/** Each lane may always use this much, so hanging endpoints that fill the total cannot slow one with small bodies. */
const LANE_FLOOR = 512 * 1024;
/** The least that a request counts for, since its socket and buffers take memory too. */
const MIN_REQUEST_BYTES = 16 * 1024;

/** Bounds memory by the bytes in flight, whatever the backlog. */
export class ByteBudget {
  private used = 0;

  /**
   * How many more requests, and how many more bytes, a lane may lease while it shares the rest with competing lanes.
   */
  allowance(lane: Lane, competingLanes = 1): { count: number; bytes: number } {
    const shared = Math.min(LANE_SHARE - lane.bytes, Math.floor((TOTAL - this.used) / competingLanes));
    const bytes = Math.max(shared, LANE_FLOOR - lane.bytes, 0);
    return { bytes, count: Math.floor(bytes / MIN_REQUEST_BYTES) };
  }

  /** A lane may always have one request, however large. */
  fits(lane: Lane, size: number): boolean {
    return lane.leased === 0 || Math.max(size, MIN_REQUEST_BYTES) <= this.allowance(lane).bytes;
  }

  take(lane: Lane, size: number): void {
    this.add(lane, 1, size);
  }

  release(lane: Lane, size: number): void {
    this.add(lane, -1, size);
  }

  private add(lane: Lane, requests: number, size: number): void {
    const weight = requests * Math.max(size, MIN_REQUEST_BYTES);
    lane.leased += requests;
    lane.bytes += weight;
    this.used += weight;
  }
}
