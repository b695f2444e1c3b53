import { EventEmitter } from 'node:events';
import { webhookDefaults, type WebhookSettings } from '@hookyard/contracts';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { isStale } from '../holding/disposition.js';
import { ByteBudget } from './byte-budget.js';
import { Lane } from './lane.js';

/**
 * Every lane that this process knows. It emits `work` to wake the dispatcher, `stale` to wake the reconciler, and
 * `revoked` when a Kafka rebalance may have moved lanes to other processes.
 */
@Injectable()
export class Lanes extends EventEmitter<{ work: []; stale: []; revoked: [] }> {
  readonly budget = new ByteBudget();
  /**
   * The `leased_at` times of statements that failed but may have committed. No job exists for the rows that they
   * leased, so the dispatcher releases those leases.
   */
  readonly uncertainLeaseTimes: number[] = [];
  private readonly all = new Map<string, Lane>();
  /** The lanes that have waiting rows, in the order in which the dispatcher serves them. */
  private readonly scheduled = new Set<Lane>();
  private readonly staleLanes = new Set<Lane>();
  private owned: (webhook: string) => boolean = () => false;
  private ownership = new WeakMap<Lane, boolean>();

  constructor(private readonly view: RegistryView) {
    super();
    view.onWebhookChange((webhook) => {
      const lane = this.all.get(webhook);
      if (!lane) return;
      // The edit may have fixed the webhook's URL, so the lane gets its full concurrency back.
      lane.throttle.silent = false;
      this.markStale(lane);
    });
  }

  of(webhook: string): Lane {
    let lane = this.all.get(webhook);
    if (!lane) this.all.set(webhook, (lane = new Lane(webhook, () => this.settingsOf(webhook))));
    return lane;
  }

  settingsOf(webhook: string): WebhookSettings {
    return this.view.webhook(webhook) ?? webhookDefaults;
  }

  /**
   * Sets which webhooks this process sends for, and how many requests other processes still have in flight for each.
   */
  own(owned: (webhook: string) => boolean, inFlightElsewhere = new Map<string, number>()): void {
    this.owned = owned;
    this.ownership = new WeakMap();
    for (const webhook of inFlightElsewhere.keys()) this.of(webhook);
    for (const lane of this.all.values()) {
      lane.throttle.inFlightElsewhere = inFlightElsewhere.get(lane.webhook) ?? 0;
      if (lane.leased > 0 && !this.owns(lane)) lane.throttle.rejectWaiters();
    }
    this.emit('work');
    this.emit('stale');
  }

  owns(lane: Lane): boolean {
    let owns = this.ownership.get(lane);
    if (owns === undefined) this.ownership.set(lane, (owns = this.owned(lane.webhook)));
    return owns;
  }

  /**
   * Schedules the lane for a waiting row, and marks the lane stale if the row should be held, released or cancelled.
   */
  noteRow(webhook: string, mailbox: string, dueAt: number | 'held'): void {
    const lane = this.of(webhook);
    if (isStale(this.view.webhook(webhook), mailbox, dueAt === 'held')) this.markStale(lane);
    if (dueAt !== 'held') this.schedule(lane, dueAt);
  }

  /** Makes the dispatcher look at the lane no later than `dueAt`. */
  schedule(lane: Lane, dueAt: number): void {
    if (dueAt >= lane.dueAt) return;
    lane.dueAt = dueAt;
    this.scheduled.add(lane);
    this.emit('work');
  }

  /**
   * Removes a lane from the schedule while its rows are leased. Scheduling it again puts it last, so lanes take turns.
   */
  unschedule(lane: Lane): void {
    lane.dueAt = Infinity;
    this.scheduled.delete(lane);
  }

  scheduledLanes(): Lane[] {
    return [...this.scheduled].filter((lane) => this.owns(lane));
  }

  release(lane: Lane, size: number): void {
    this.budget.release(lane, size);
    this.noteRoom(lane);
  }

  /** Wakes the dispatcher if a job that started or ended has made room for a due row. */
  noteRoom(lane: Lane): void {
    const now = Date.now();
    // Under a rate, each start moves the time at which the dispatcher must next look.
    if (lane.dueAt <= now && (lane.wantsMore(now) || lane.wakesAt > now)) this.emit('work');
  }

  /** Stops the lane until the reconciler has checked its rows against the registry. */
  markStale(lane: Lane): void {
    lane.staleMarks++;
    lane.throttle.rejectWaiters();
    this.staleLanes.add(lane);
    this.emit('stale');
  }

  staleOwnedLanes(): Lane[] {
    return [...this.staleLanes].filter((lane) => this.owns(lane));
  }

  /** Clears the stale marks that the lane had when its reconciliation began. A mark added since then keeps it stale. */
  markReconciled(lane: Lane, staleMarks: number): void {
    if ((lane.staleMarks -= staleMarks) === 0) this.staleLanes.delete(lane);
    this.schedule(lane, 0);
    this.emit('work');
  }
}
