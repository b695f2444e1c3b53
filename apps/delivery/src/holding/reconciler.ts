import { Bus } from '@hookyard/bus';
import { type Changed, deliveryChanged, type WebhookState } from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import type { Lane } from '../lanes/lane.js';
import { Lanes } from '../lanes/lanes.js';
import { type Disposition, queueMailboxOf, dispositionOf } from './disposition.js';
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
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly lanes: Lanes,
  ) {
    super();
    this.lanes.on('stale', () => this.wake());
  }

  protected async turn(): Promise<number> {
    const stale = this.lanes.staleOwnedLanes();
    if (stale.length === 0) return IDLE_MS;
    // Without this sync, a new webhook that the view does not have yet would look deleted.
    await this.view.sync();
    for (const lane of stale) await this.reconcile(lane);
    return 0;
  }

  private async reconcile(lane: Lane): Promise<void> {
    const { staleMarks } = lane;
    const webhook = this.view.webhook(lane.webhook);
    if (webhook && lane.keyedAsOrdered !== webhook.ordered) {
      await rekey(this.database, webhook.id, webhook.ordered);
      if (lane.staleMarks === staleMarks) lane.keyedAsOrdered = webhook.ordered;
    }
    const rows = await findStaleRows(this.database, lane.webhook, webhook, ROWS_PER_TURN);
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
    if (rows.length < ROWS_PER_TURN) this.lanes.markReconciled(lane, staleMarks);
  }
}
