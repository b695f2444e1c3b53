import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Attempts } from '../attempts/attempts.js';
import { Timing } from '../attempts/timing.js';
import { Recorder } from '../outcomes/recorder.js';
import { type LeaseRequest, leaseDueRows } from '../queue/lease.js';
import { iso } from '../queue/job.js';
import { releaseLeases } from '../queue/open-leases.js';
import type { Lane } from './lane.js';
import { Lanes } from './lanes.js';

const LANES_PER_STATEMENT = 200;
const LONGEST_SLEEP_MS = 60_000;
const BACKPRESSURE_MS = 200;

/** Serves the lanes in turn: leases what is due and has room, then sleeps until the nearest due time. */
@Injectable()
export class Dispatcher extends Worker {
  constructor(
    private readonly database: Database,
    private readonly lanes: Lanes,
    private readonly attempts: Attempts,
    private readonly recorder: Recorder,
    private readonly timing: Timing,
  ) {
    super();
    this.lanes.on('work', () => this.wake());
  }

  protected async turn(): Promise<number> {
    if (this.recorder.behind) return BACKPRESSURE_MS;
    const { lanes } = this;
    if (lanes.uncertainLeaseTimes.length > 0) await this.releaseUncertainLeases();
    const now = Date.now();
    const ready: Lane[] = [];
    let wakeAt = now + LONGEST_SLEEP_MS;
    for (const lane of lanes.scheduledLanes()) {
      if (lane.wakesAt > now) wakeAt = Math.min(wakeAt, lane.wakesAt);
      else if (lane.wantsMore(now) && lanes.budget.fits(lane, lane.nextSize)) ready.push(lane);
    }
    if (ready.length === 0) return wakeAt - now;
    await this.serve(ready.slice(0, LANES_PER_STATEMENT), now);
    return 0;
  }

  private async releaseUncertainLeases(): Promise<void> {
    const { lanes } = this;
    const times = [...lanes.uncertainLeaseTimes];
    for (const webhook of await releaseLeases(this.database, times)) lanes.schedule(lanes.of(webhook), 0);
    lanes.uncertainLeaseTimes.splice(0, times.length);
  }

  private leaseRequestFor(lane: Lane, competingLanes: number, now: number): LeaseRequest {
    const { count, bytes } = this.lanes.budget.allowance(lane, competingLanes);
    return {
      webhook: lane.webhook,
      room: Math.min(lane.room(now), Math.max(count, 1)),
      bytes: Math.max(bytes, lane.nextSize),
      idle: lane.leased === 0,
      leaseEnd: iso(this.timing.leaseEndFor(this.lanes.settingsOf(lane.webhook), now)),
    };
  }

  private async serve(ready: Lane[], now: number): Promise<void> {
    const { lanes } = this;
    const leaseRequests = ready.map((lane) => this.leaseRequestFor(lane, ready.length, now));
    for (const lane of ready) {
      lanes.unschedule(lane);
      lane.leasing = true;
    }
    try {
      const { jobs, interrupted, next } = await leaseDueRows(this.database, leaseRequests, now);
      for (const job of jobs) {
        const lane = lanes.of(job.delivery.webhook);
        lanes.budget.take(lane, job.body?.length ?? 0);
      }
      for (const lane of ready) {
        const { dueAt = Infinity, size = 0 } = next.get(lane.webhook) ?? {};
        lane.nextSize = dueAt <= now ? size : 0;
        lanes.schedule(lane, dueAt);
      }
      this.attempts.startLeased(jobs, interrupted);
    } catch (error) {
      lanes.uncertainLeaseTimes.push(now);
      for (const lane of ready) lanes.schedule(lane, now);
      throw error;
    } finally {
      for (const lane of ready) lane.leasing = false;
    }
  }
}
