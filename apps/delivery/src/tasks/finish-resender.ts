import { Bus } from '@hookyard/bus';
import type { DeliveryRequest, OutgoingRecord } from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { dispositionOf } from '../holding/disposition.js';
import { nextRoundRecords } from '../queue/next-round.js';
import { type DueFinish, dueFinishes, isAnyFinishWaiting, markResent } from './finishes.js';

const POLL_MS = 500;
/** How soon a process finds a finish that another one left waiting when it died. */
const IDLE_MS = 30_000;

/**
 * Sends a task's `finish` again once the data that was sent again after it has left the queue. Any process may do so,
 * because the queue takes each round of a delivery only once.
 */
@Injectable()
export class FinishResender extends Worker {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
  ) {
    super();
  }

  protected async turn(): Promise<number> {
    if (!(await isAnyFinishWaiting(this.database))) return IDLE_MS;
    const due = await dueFinishes(this.database, Date.now());
    if (due.length === 0) return POLL_MS;
    await this.view.sync();
    await this.bus.publish(due.flatMap((finish) => this.resendOf(finish)));
    await markResent(this.database, due);
    return 0;
  }

  private resendOf({ webhook, request, body }: DueFinish): OutgoingRecord[] {
    const last = JSON.parse(request) as DeliveryRequest;
    // The resend would only be cancelled, and the log would then show a delivered finish as cancelled.
    if (dispositionOf(this.view.webhook(webhook), last.delivery.mailbox).to === 'cancel') return [];
    return nextRoundRecords(
      last,
      body,
      "Some of the task's data was sent again, and finish must arrive last.",
    );
  }
}
