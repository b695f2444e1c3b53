import { EventEmitter } from 'node:events';
import { webhookDefaults, type WebhookSettings } from '@hookyard/contracts';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { isMisplaced } from '../holding/gate.js';
import { ByteBudget } from './byte-budget.js';
import { Lane } from './lane.js';

/**
 * Every lane that this process knows. It emits `work` for the dispatcher, `stale` for the gatekeeper, and
 * `disowned` when other processes may have taken lanes over.
 */
@Injectable()
export class Lanes extends EventEmitter<{ work: []; stale: []; disowned: [] }> {
  readonly budget = new ByteBudget();
  /** The moments of statements that failed, but may have leased rows all the same. Nobody is sending those. */
  readonly unanswered: number[] = [];
  private readonly all = new Map<string, Lane>();
  /** Lanes with rows to come, in the order of their turns. */
  private readonly waiting = new Set<Lane>();
  private readonly doubted = new Set<Lane>();
  private owned: (webhook: string) => boolean = () => false;
  private ownership = new WeakMap<Lane, boolean>();

  constructor(private readonly view: RegistryView) {
    super();
    view.onWebhookChange((webhook) => {
      const lane = this.all.get(webhook);
      if (!lane) return;
      // Its URL may have been mended.
      lane.line.silent = false;
      this.doubt(lane);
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

  /** Says which webhooks this process sends for, and how many requests others still have in flight for each. */
  own(owned: (webhook: string) => boolean, foreign = new Map<string, number>()): void {
    this.owned = owned;
    this.ownership = new WeakMap();
    for (const webhook of foreign.keys()) this.of(webhook);
    for (const lane of this.all.values()) {
      lane.line.foreign = foreign.get(lane.webhook) ?? 0;
      if (lane.leased > 0 && !this.owns(lane)) lane.line.dismiss();
    }
    this.emit('work');
    this.emit('stale');
  }

  owns(lane: Lane): boolean {
    let owns = this.ownership.get(lane);
    if (owns === undefined) this.ownership.set(lane, (owns = this.owned(lane.webhook)));
    return owns;
  }

  /** Notes that a row is waiting. If the registry says that it should be otherwise, the lane is reviewed. */
  noteRow(webhook: string, mailbox: string, dueAt: number | 'held'): void {
    const lane = this.of(webhook);
    if (isMisplaced(this.view.webhook(webhook), mailbox, dueAt === 'held')) this.doubt(lane);
    if (dueAt !== 'held') this.expect(lane, dueAt);
  }

  expect(lane: Lane, dueAt: number): void {
    if (dueAt >= lane.dueAt) return;
    lane.dueAt = dueAt;
    this.waiting.add(lane);
    this.emit('work');
  }

  /** Takes a lane out of the line while its queue is read. What it then expects puts it back, at the end. */
  beginTurn(lane: Lane): void {
    lane.dueAt = Infinity;
    this.waiting.delete(lane);
  }

  inLine(): Lane[] {
    return [...this.waiting].filter((lane) => this.owns(lane));
  }

  release(lane: Lane, size: number): void {
    this.budget.giveBack(lane, size);
    this.noteRoom(lane);
  }

  noteRoom(lane: Lane): void {
    const now = Date.now();
    // Under a rate, each start moves the time at which the dispatcher must next look.
    if (lane.dueAt <= now && (lane.wantsMore(now) || lane.wakesAt > now)) this.emit('work');
  }

  doubt(lane: Lane): void {
    lane.doubts++;
    lane.line.dismiss();
    this.doubted.add(lane);
    this.emit('stale');
  }

  stale(): Lane[] {
    return [...this.doubted].filter((lane) => this.owns(lane));
  }

  /** Clears the doubts that a review began with. Any raised since call for another. */
  reviewed(lane: Lane, doubts: number): void {
    if ((lane.doubts -= doubts) === 0) this.doubted.delete(lane);
    this.expect(lane, 0);
    this.emit('work');
  }
}
