import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Attempts } from '../attempts/attempts.js';
import { Timing } from '../attempts/timing.js';
import { Recorder } from '../outcomes/recorder.js';
import { type Ask, claim } from '../queue/claim.js';
import { iso } from '../queue/job.js';
import { releaseLeases } from '../queue/survey.js';
import type { Lane } from './lane.js';
import { Lanes } from './lanes.js';

const LANES_PER_CLAIM = 200;
const LONGEST_SLEEP_MS = 60_000;
const WHILE_BEHIND_MS = 200;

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
    if (this.recorder.behind) return WHILE_BEHIND_MS;
    const { lanes } = this;
    if (lanes.unanswered.length > 0) await this.releaseUnanswered();
    const now = Date.now();
    const ready: Lane[] = [];
    let wakeAt = now + LONGEST_SLEEP_MS;
    for (const lane of lanes.inLine()) {
      if (lane.wakesAt > now) wakeAt = Math.min(wakeAt, lane.wakesAt);
      else if (lane.wantsMore(now) && lanes.budget.fits(lane, lane.nextSize)) ready.push(lane);
    }
    if (ready.length === 0) return wakeAt - now;
    await this.serve(ready.slice(0, LANES_PER_CLAIM), now);
    return 0;
  }

  private async releaseUnanswered(): Promise<void> {
    const { lanes } = this;
    const moments = [...lanes.unanswered];
    for (const webhook of await releaseLeases(this.database, moments)) lanes.expect(lanes.of(webhook), 0);
    lanes.unanswered.splice(0, moments.length);
  }

  private askFor(lane: Lane, rivals: number, now: number): Ask {
    const { count, bytes } = this.lanes.budget.allowance(lane, rivals);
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
    const asks = ready.map((lane) => this.askFor(lane, ready.length, now));
    for (const lane of ready) {
      lanes.beginTurn(lane);
      lane.claiming = true;
    }
    try {
      const { jobs, interrupted, next } = await claim(this.database, asks, now);
      for (const job of jobs) {
        const lane = lanes.of(job.delivery.webhook);
        lanes.budget.take(lane, job.body?.length ?? 0);
      }
      for (const lane of ready) {
        const { dueAt = Infinity, size = 0 } = next.get(lane.webhook) ?? {};
        lane.nextSize = dueAt <= now ? size : 0;
        lanes.expect(lane, dueAt);
      }
      this.attempts.startClaimed(jobs, interrupted);
    } catch (error) {
      lanes.unanswered.push(now);
      for (const lane of ready) lanes.expect(lane, now);
      throw error;
    } finally {
      for (const lane of ready) lane.claiming = false;
    }
  }
}
