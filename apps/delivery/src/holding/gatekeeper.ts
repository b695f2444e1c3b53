import { Bus } from '@hookyard/bus';
import { type Changed, deliveryChanged, type WebhookState } from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import type { Lane } from '../lanes/lane.js';
import { Lanes } from '../lanes/lanes.js';
import { type Gate, gatedBy, gateOf } from './gate.js';
import { findMisplaced, type Misplaced, move } from './misplaced.js';
import { rekey } from './order-keys.js';

const ROWS_PER_TURN = 1000;
const IDLE_MS = 60_000;

function gateFor({ delivery, cancelledBy }: Misplaced, webhook: WebhookState | undefined): Gate {
  return cancelledBy === null
    ? gateOf(webhook, gatedBy(delivery))
    : { to: 'cancel', because: `Asked for by ${cancelledBy}.` };
}

function changeOf({ delivery, step, tries }: Misplaced, gate: Gate): Changed {
  const base = { delivery, step: step + 1, at: new Date().toISOString(), nextAttemptAt: null, error: null };
  if (gate.to === 'send')
    return { ...base, change: 'released', status: tries > 0 ? 'retrying' : 'pending', detail: null };
  const status = gate.to === 'hold' ? 'held' : 'cancelled';
  return { ...base, change: status, status, detail: gate.because };
}

/** Holds, releases and cancels waiting deliveries as the registry changes, a bounded number per lane at a time. */
@Injectable()
export class Gatekeeper extends Worker {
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
    const stale = this.lanes.stale();
    if (stale.length === 0) return IDLE_MS;
    // A webhook that this process has yet to hear of would look deleted.
    await this.view.sync();
    for (const lane of stale) await this.review(lane);
    return 0;
  }

  private async review(lane: Lane): Promise<void> {
    const { doubts } = lane;
    const webhook = this.view.webhook(lane.webhook);
    if (webhook && lane.keyedFor !== webhook.ordered) {
      await rekey(this.database, webhook.id, webhook.ordered);
      if (lane.doubts === doubts) lane.keyedFor = webhook.ordered;
    }
    const rows = await findMisplaced(this.database, lane.webhook, webhook, ROWS_PER_TURN);
    const gated = rows.map((row) => ({ row, gate: gateFor(row, webhook) }));
    if (gated.length > 0) {
      await this.bus.publish(gated.map(({ row, gate }) => deliveryChanged.encode(changeOf(row, gate))));
      await move(
        this.database,
        gated.map(({ row: { delivery, step }, gate }) => ({
          id: delivery.id,
          round: delivery.round,
          step,
          target: gate.to,
        })),
      );
    }
    if (rows.length < ROWS_PER_TURN) this.lanes.reviewed(lane, doubts);
  }
}
