import type { Job } from '../queue/job.js';
import { Breaker, type Nudge, type Verdict } from './breaker.js';
import { type BudgetShare, MIN_REQUEST_BYTES, requestBytes, waitingBytes } from './byte-budget.js';
import type { Clock } from './clock.js';
import { type Ending, type Limits, Throttle } from './throttle.js';

/** A fresh job gets a row once it has waited this long for its turn, or its request has been open this long. */
export const FRESH_MS = 1000;
/** A lane that is likely to start all of its fresh jobs within this time lets them wait that long. Rows would only slow it. */
const MOVING_MS = 3000;
/** A leased job that has waited this long for its turn goes back to the queue, well before its lease is at risk. */
const LEASED_WAIT_MS = 2000;
/** Reading more leased rows than this at once would hold up the event loop. */
const ROWS_PER_STATEMENT = 1000;

/** What a lane asks of the world. None of these may call the lane back before it has returned. */
export interface LaneEffects {
  /** Make the job's attempt, and report its end. */
  start(job: Job): void;
  /** End the lease of a job that was never started. */
  giveBack(job: Job): void;
  /** Write rows for fresh jobs, and report that. Jobs that have started get leased rows, and go on. */
  store(jobs: Job[], started: boolean): void;
  /** The lane may have room for a due row, or a new time at which it will. */
  wantsLease(): void;
  /** Let some of the lane's rows go out before their turn, and report that. */
  nudge(nudge: Nudge): void;
}

/** How many rows and bytes a lane has room for. */
export interface Room {
  room: number;
  bytes: number;
  /** A lane that holds no other request may take one row of any size. */
  idle: boolean;
}

/** The due time and the body size of a lane's next row. */
export interface NextRow {
  dueAt: number;
  size: number;
}

/**
 * The state machine of one webhook's deliveries in this process. A job is *leased* if it came from a row of the queue,
 * and *fresh* if it came straight from Kafka and has no row. Fresh jobs wait behind the rows that were due before they came.
 */
export class Lane {
  /** The body size of the next due row, or 0 if that is not known. */
  nextSize = 0;
  private readonly throttle: Throttle;
  private breaker = new Breaker();
  private readonly fresh: Job[] = [];
  private readonly leased: { job: Job; since: number }[] = [];
  /** The jobs in flight, with their start times. */
  private readonly open = new Map<Job, number>();
  /** Those of them that have no row, oldest first. */
  private readonly openFresh = new Map<Job, number>();
  private freshBytes = 0;
  /** How many jobs have left `fresh` for the queue, and are not in it yet. */
  private leaving = 0;
  /** None of the lane's rows is due before this time, apart from those that a running statement is leasing. */
  private dueAt = Infinity;
  /** While a statement leases rows for this lane, the time at which the first of them was due. */
  private leasingFrom = Infinity;
  private owned = false;
  /** A stale lane may have rows that disagree with its webhook's state. It starts nothing until it is reconciled. */
  private staleMarks = 0;
  private alarm: { at: number; cancel: () => void } | undefined;

  constructor(
    readonly webhook: string,
    limits: () => Limits,
    private readonly isProbed: () => boolean,
    private readonly budget: BudgetShare,
    private readonly clock: Clock,
    private readonly effects: LaneEffects,
  ) {
    this.throttle = new Throttle(limits);
  }

  /** The jobs that have no row, which nobody who reads the queue can see. */
  get unstored(): { waiting: number; inFlight: number } {
    return { waiting: this.fresh.length, inFlight: this.openFresh.size };
  }

  get hasRows(): boolean {
    return this.dueAt < Infinity;
  }

  get downSince(): number | null {
    return this.breaker.downSince;
  }

  /** How often the lane has been marked stale since it was last reconciled, or 0 if another process must do that. */
  get marksToReconcile(): number {
    return this.owned ? this.staleMarks : 0;
  }

  /** When the lane next has a due row that its rate allows, or `Infinity` if it has to wait for something else. */
  leasesAt(now: number): number {
    const at = Math.max(this.dueAt, this.throttle.nextLeaseAt);
    if (at > now) return this.owned ? at : Infinity;
    // Leasing two rows costs as much as leasing a hundred, so the lane waits until half of its leased jobs have started.
    const wantsMore = this.room(now) >= Math.max(this.leased.length, 1);
    const bytes = Math.max(this.nextSize, MIN_REQUEST_BYTES);
    const fits = bytes <= this.budget.free() || (this.isIdle && this.budget.allowsOne(bytes));
    return wantsMore && fits ? now : Infinity;
  }

  /** How many more jobs could start soon without overtaking any that wait. */
  spareRoom(now: number): number {
    return this.dueAt <= now || this.breaker.isDown ? 0 : Math.max(this.room(now) - this.fresh.length, 0);
  }

  /** Takes a fresh job if the lane is likely to start it soon. The caller must otherwise give it a row. */
  admit(job: Job, now: number): boolean {
    if (!this.isActive || this.breaker.isDown) return false;
    const bytes = waitingBytes(job);
    const fits = this.hasRowsAhead(job)
      ? // Half of the bytes are left for leasing those rows.
        this.freshBytes + bytes <= this.budget.free() &&
        this.fresh.length + 1 <= this.throttle.expectedToEnd(now, FRESH_MS)
      : bytes <= this.budget.free() ||
        (this.isIdle && this.fresh.length === 0 && this.budget.allowsOne(bytes));
    if (!fits) return false;
    this.fresh.push(job);
    this.countFresh(bytes);
    this.advance(now);
    return true;
  }

  /** Sends the fresh jobs that wait to the queue, as must happen before any later delivery gets a row. */
  storeWaiting(): void {
    if (this.fresh.length === 0) return;
    this.leaving += this.fresh.length;
    this.countFresh(-this.freshBytes);
    this.effects.store(this.fresh.splice(0), false);
  }

  /** One of the jobs that `storeWaiting` gave up has its row, or needs none. */
  leftForQueue(now: number): void {
    if (--this.leaving === 0) this.advance(now);
  }

  rowDue(dueAt: number): void {
    if (dueAt >= this.dueAt) return;
    this.dueAt = dueAt;
    this.effects.wantsLease();
  }

  beginLease(competingLanes: number, now: number): Room {
    const bytes = this.budget.free(competingLanes);
    const most = Math.min(bytes / MIN_REQUEST_BYTES, ROWS_PER_STATEMENT / competingLanes);
    const room = Math.min(this.room(now), Math.max(Math.floor(most), 1));
    [this.leasingFrom, this.dueAt] = [this.dueAt, Infinity];
    // With many lanes, rows of unknown size could add up to gigabytes. The statement tells a size, and the next takes the row.
    const idle = this.isIdle && competingLanes === 1 && this.budget.allowsOne(Infinity);
    return { room, bytes: Math.max(bytes, this.nextSize), idle };
  }

  endLease(jobs: Job[], { dueAt, size }: NextRow, now: number): void {
    this.leasingFrom = Infinity;
    this.nextSize = dueAt <= now ? size : 0;
    this.dueAt = Math.min(this.dueAt, dueAt);
    for (const job of jobs) {
      this.leased.push({ job, since: now });
      this.budget.add(requestBytes(job));
    }
    if (this.isActive && this.leased.length <= this.breaker.passes) this.advance(now);
    else this.giveBackLeased();
    if (this.hasRows) this.effects.wantsLease();
  }

  /** Returns whether the job has a row, or is getting one. */
  ended(job: Job, ending: Ending, needsRow: boolean, now: number, verdict?: Verdict): boolean {
    const wasFresh = this.openFresh.delete(job);
    if (wasFresh && needsRow) this.effects.store([job], true);
    this.throttle.ended(ending, this.open.get(job) ?? now, now);
    this.open.delete(job);
    this.budget.add(-requestBytes(job));
    this.judge(verdict, now);
    this.advance(now);
    return needsRow || !wasFresh;
  }

  assigned(inFlightElsewhere: number, now: number): void {
    this.owned = true;
    this.throttle.sharedWith(inFlightElsewhere);
    this.advance(now);
  }

  revoked(): void {
    this.owned = false;
    this.breaker = new Breaker();
    this.moveAllToQueue();
  }

  edited(now: number): void {
    this.throttle.edited();
    if (this.owned && this.isProbed()) this.breaker.edited(now);
    else this.breaker = new Breaker();
  }

  inherited(downSince: number | null, now: number): void {
    if (this.isProbed()) this.breaker.inherited(downSince, now);
  }

  probe(now: number): void {
    this.judge({ is: 'promising' }, now);
    this.advance(now);
  }

  testQueued(): void {
    if (this.isProbed()) this.effects.nudge({ do: 'tests' });
  }

  nudged(nudge: Nudge, rows: number): void {
    this.breaker.nudged(nudge, rows);
    if (rows > 0) this.dueAt = 0;
    if (this.hasRows) this.effects.wantsLease();
  }

  markStale(): void {
    this.staleMarks++;
    this.moveAllToQueue();
  }

  /** Clears the marks that the lane had when its reconciliation began. Returns false if one was added since. */
  reconciled(marks: number): boolean {
    this.staleMarks -= marks;
    this.dueAt = 0;
    this.effects.wantsLease();
    this.ringAt(this.breaker.nextAt);
    return this.staleMarks === 0;
  }

  private get isActive(): boolean {
    return this.owned && this.staleMarks === 0;
  }

  private get isIdle(): boolean {
    return this.open.size + this.leased.length === 0;
  }

  private room(now: number): number {
    if (!this.isActive || this.leasingFrom < Infinity) return 0;
    return Math.max(Math.min(this.throttle.startsSoon(now), this.breaker.passes) - this.leased.length, 0);
  }

  private judge(verdict: Verdict | undefined, now: number): void {
    if (!this.owned || (verdict?.is !== 'up' && !this.isProbed())) return;
    const wasDown = this.breaker.isDown;
    this.breaker.ended(verdict, now);
    if (wasDown || !this.breaker.isDown) return;
    this.giveBackLeased();
    this.storeWaiting();
    this.testQueued();
  }

  /** A stale lane's rows may be about to be released, so its nudges wait until it is reconciled. */
  private get nudgeAt(): number {
    return this.isActive ? this.breaker.nextAt : Infinity;
  }

  private nudge(now: number): void {
    const hasRows = this.hasRows || this.leasingFrom < Infinity;
    const nudge = this.breaker.nudgeAt(now, { hasRows, isBusy: !this.isIdle });
    if (nudge) this.effects.nudge(nudge);
  }

  private hasRowsAhead({ dueAt }: Job): boolean {
    return this.leaving > 0 || Math.min(this.dueAt, this.leasingFrom) <= dueAt;
  }

  private countFresh(bytes: number): void {
    this.freshBytes += bytes;
    this.budget.add(bytes);
  }

  private moveAllToQueue(): void {
    this.giveBackLeased();
    this.storeOpen(Infinity);
    this.storeWaiting();
  }

  private giveBackLeased(): void {
    for (const { job } of this.leased.splice(0)) {
      this.budget.add(-requestBytes(job));
      this.effects.giveBack(job);
    }
  }

  private storeOpen(startedBy: number): void {
    const jobs = [...this.openFresh].filter(([, startedAt]) => startedAt <= startedBy).map(([job]) => job);
    for (const job of jobs) this.openFresh.delete(job);
    if (jobs.length > 0) this.effects.store(jobs, true);
  }

  private get leasedDeadline(): number {
    return (this.leased[0]?.since ?? Infinity) + LEASED_WAIT_MS;
  }

  private freshDeadline(now: number): number {
    const cameAt = this.fresh[0]?.dueAt ?? Infinity;
    if (now < cameAt + FRESH_MS) return cameAt + FRESH_MS;
    const isMoving = this.hasNext && this.fresh.length <= this.throttle.expectedToEnd(now, MOVING_MS);
    return isMoving ? Math.min(cameAt + MOVING_MS, now + FRESH_MS / 4) : now;
  }

  private get hasNext(): boolean {
    const [first] = this.fresh;
    if (this.breaker.passes === 0) return false;
    return this.leased.length > 0 || (first !== undefined && !this.hasRowsAhead(first));
  }

  /** Starts what may start now, and makes sure that the alarm rings when something else is to be done. */
  private advance(now: number): void {
    if (now >= this.leasedDeadline) this.giveBackLeased();
    if (now >= this.freshDeadline(now)) this.storeWaiting();
    while (this.hasNext && this.throttle.nextStartAt <= now) this.startNext(now);
    if (now >= this.nudgeAt) this.nudge(now);
    const nextStartAt = this.hasNext ? this.throttle.nextStartAt : Infinity;
    this.ringAt(Math.min(nextStartAt, this.leasedDeadline, this.freshDeadline(now), this.nudgeAt));
    // Under a rate, each start moves the time at which the dispatcher must next look.
    if (this.dueAt <= now && this.leasesAt(now) < Infinity) this.effects.wantsLease();
  }

  private takeFresh(now: number): Job {
    const job = this.fresh.shift() as Job;
    this.countFresh(-waitingBytes(job));
    this.budget.add(requestBytes(job));
    this.openFresh.set(job, now);
    this.ringAt(now + FRESH_MS);
    return job;
  }

  private startNext(now: number): void {
    const job = this.leased.shift()?.job ?? this.takeFresh(now);
    this.open.set(job, now);
    this.throttle.started(now);
    this.breaker.passes--;
    this.effects.start(job);
  }

  private ringAt(at: number): void {
    if (at >= (this.alarm?.at ?? Infinity)) return;
    this.alarm?.cancel();
    this.alarm = { at, cancel: this.clock.alarm(at, () => this.ring()) };
  }

  private ring(): void {
    const now = this.clock.now();
    this.alarm = undefined;
    // Requests that have nearly reached the limit go with those that have, so that a slow endpoint's rows come in batches.
    this.storeOpen(now - FRESH_MS * 0.8);
    const [oldestStart = Infinity] = this.openFresh.values();
    this.ringAt(oldestStart + FRESH_MS);
    this.advance(now);
  }
}
