import { Bus } from '@hookyard/bus';
import {
  type Changed,
  deliveryChanged,
  type DeliveryFacts,
  isTest,
  type WebhookState,
} from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { Scheduler } from '../lanes/scheduler.js';
import { setParked } from '../polling/parked-rows.js';
import type { Backlog } from '../queue/backlogs.js';
import { type Disposition, queueMailboxOf, dispositionOf, isStale } from './disposition.js';
import { findStaleRows, type StaleRow, applyCorrections } from './stale-rows.js';
import { rekey } from './order-keys.js';

const ROWS_PER_TURN = 1000;
const IDLE_MS = 60_000;

function dispositionFor({ delivery, cancelledBy }: StaleRow, webhook: WebhookState | undefined): Disposition {
  return cancelledBy === null
    ? dispositionOf(webhook, queueMailboxOf(delivery))
    : { to: 'cancel', because: `Asked for by ${cancelledBy}.` };
}

function changeOf({ delivery, fencingToken, failedAttempts }: StaleRow, disposition: Disposition): Changed {
  const base = {
    delivery,
    step: fencingToken + 1,
    at: new Date().toISOString(),
    nextAttemptAt: null,
    error: null,
  };
  if (disposition.to === 'send')
    return { ...base, change: 'released', status: failedAttempts > 0 ? 'retrying' : 'pending', detail: null };
  const status = disposition.to === 'hold' ? 'held' : 'cancelled';
  return { ...base, change: status, status, detail: disposition.because };
}

/**
 * Brings queue rows into line with the registry: it holds, releases and cancels waiting deliveries when their webhook
 * changes. Each turn handles a bounded number of rows for each lane.
 */
@Injectable()
export class Reconciler extends Worker {
  /** The value of each webhook's `ordered` setting for which its rows' order keys were computed, where that is known. */
  private readonly keyedAsOrdered = new Map<string, boolean>();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly scheduler: Scheduler,
  ) {
    super();
    scheduler.on('reconcile', () => this.wake());
    scheduler.on('revoked', () => this.keyedAsOrdered.clear());
  }

  /** Tells the scheduler of a delivery's row, which has just been written and is not held. */
  noteRow(delivery: DeliveryFacts, dueAt: number): void {
    this.noteBacklog({ webhook: delivery.webhook, mailbox: queueMailboxOf(delivery), held: false }, dueAt);
    if (isTest(delivery)) this.scheduler.testQueued(delivery.webhook);
  }

  /** Tells the scheduler of waiting rows, and marks their lane stale if they should be held, released or cancelled. */
  noteBacklog({ webhook, mailbox, held }: Backlog, dueAt: number): void {
    if (isStale(this.view.webhook(webhook), mailbox, held)) this.scheduler.markStale(webhook);
    // A held row is never due, but the scheduler follows the changes only of webhooks that it has been told of.
    this.scheduler.rowDue(webhook, held ? Infinity : dueAt);
  }

  recomputeOrderKeys(webhook: string): void {
    this.keyedAsOrdered.delete(webhook);
    this.scheduler.markStale(webhook);
  }

  protected async turn(): Promise<number> {
    const stale = this.scheduler.staleLanes();
    if (stale.length === 0) return IDLE_MS;
    // Without this sync, a new webhook that the view does not have yet would look deleted.
    await this.view.sync();
    for (const { webhook, marks } of stale) await this.reconcile(webhook, marks);
    return 0;
  }

  private async rekey({ id, ordered }: WebhookState): Promise<void> {
    if (this.keyedAsOrdered.get(id) === ordered) return;
    // This is set first, so that a call of `recomputeOrderKeys` during the statement is not forgotten.
    this.keyedAsOrdered.set(id, ordered);
    await rekey(this.database, id, ordered).catch((error: unknown) => {
      this.keyedAsOrdered.delete(id);
      throw error;
    });
  }

  private async reconcile(id: string, marks: number): Promise<void> {
    const webhook = this.view.webhook(id);
    if (webhook) await this.rekey(webhook);
    const rows = await findStaleRows(this.database, id, webhook, ROWS_PER_TURN);
    const decided = rows.map((row) => ({ row, disposition: dispositionFor(row, webhook) }));
    if (decided.length > 0) {
      await this.bus.publish(
        decided.map(({ row, disposition }) => deliveryChanged.encode(changeOf(row, disposition))),
      );
      await applyCorrections(
        this.database,
        decided.map(({ row: { delivery, fencingToken }, disposition }) => ({
          id: delivery.id,
          round: delivery.round,
          fencingToken,
          target: disposition.to,
        })),
      );
    }
    if (rows.length === ROWS_PER_TURN) return;
    if (webhook) await setParked(this.database, webhook);
    this.scheduler.reconciled(id, marks);
  }
}
