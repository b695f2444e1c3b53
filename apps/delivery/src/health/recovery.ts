import { Bus } from '@hookyard/bus';
import { type DeliveryFacts, type DeliveryRequest, type OutgoingRecord, recovers } from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database, drain, exhaust } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { Scheduler } from '../lanes/scheduler.js';
import { isSentAgain, nextRoundRecords } from '../queue/next-round.js';
import {
  type Exhausted,
  forgetExhausted,
  forgetResent,
  oldestExhausted,
  webhooksWithExhausted,
} from './exhausted.js';
import { recoveryKeyOf } from './recovery-key.js';

const IDLE_MS = 30_000;
/** The pause lets one page of resends reach the queue before the room for the next page is measured. */
const BETWEEN_PAGES_MS = 250;

/** A probe does not count among the delivery's few recoveries, since the endpoint is not known to be back. */
function resendOf({ request, body }: Exhausted, isProbe: boolean): OutgoingRecord[] {
  const last = JSON.parse(request) as DeliveryRequest;
  const detail = 'It had run out of tries, and the webhook has retry.recover.';
  return nextRoundRecords({ ...last, recoveries: (last.recoveries ?? 0) + (isProbe ? 0 : 1) }, body, detail);
}

/**
 * Resends the deliveries that used up their retries in an outage, once the endpoint is back and as its lane has room.
 * They wait in `delivery.exhausted`. A delivery that must keep its order does not get there: it stays in the queue.
 */
@Injectable()
export class Recovery extends Worker {
  private readonly toProbe = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly scheduler: Scheduler,
  ) {
    super();
    view.onWebhookChange(() => this.wake());
  }

  /** Takes the events that a resend, a reprocess or a replay has just delivered off the list of those to recover. */
  async dropDelivered(succeeded: DeliveryFacts[]): Promise<void> {
    const keys = succeeded.filter(isSentAgain).map(recoveryKeyOf);
    if (keys.length > 0) await forgetExhausted(this.database, keys);
  }

  /** Resends one of a failing webhook's deliveries, because none waits in the queue that could show that it is back. */
  probe(webhook: string): void {
    this.toProbe.add(webhook);
    this.wake();
  }

  protected async turn(): Promise<number> {
    const toProbe = new Set(this.toProbe);
    const waiting = await webhooksWithExhausted(this.database);
    if (waiting.length > 0) await this.view.sync();
    let restMs = IDLE_MS;
    for (const { webhook: id, failing } of waiting) {
      const webhook = this.view.webhook(id);
      if (!webhook || !recovers(webhook)) {
        await exhaust(drain(this.database, 'delivery.exhausted', 'webhook = $1', [id]), this.stopped);
      } else if (!failing || webhook.ordered || webhook.trigger === 'task') {
        // A webhook that keeps order does not wait for a success, because the delivery that succeeded would overtake.
        // Deliveries that already wait, such as live events, go before recovered ones.
        await this.resend(id, this.scheduler.spareRoom(id), false);
        restMs = BETWEEN_PAGES_MS;
      } else if (toProbe.has(id) && !webhook.disabled && !webhook.held) {
        await this.resend(id, 1, true);
      }
    }
    for (const id of toProbe) this.toProbe.delete(id);
    return restMs;
  }

  private async resend(webhook: string, room: number, isProbe: boolean): Promise<void> {
    if (room === 0) return;
    const rows = await oldestExhausted(this.database, webhook, room);
    await this.bus.publish(rows.flatMap((row) => resendOf(row, isProbe)));
    await forgetResent(this.database, rows);
  }
}
