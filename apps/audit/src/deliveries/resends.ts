import { Bus } from '@hookyard/bus';
import {
  cancelRecord,
  deliveryFacts,
  Problem,
  renderRequested,
  type RequestAccepted,
} from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { publishAll } from '../events/publish-all.js';
import { refuseDuringRebuild } from '../rebuild/is-rebuilding.js';
import { findDelivery } from './deliveries.js';
import { resendRecords } from './resend-records.js';

@Injectable()
export class Resends {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
  ) {}

  async resend(caller: Caller, id: string): Promise<RequestAccepted> {
    await refuseDuringRebuild(this.database);
    const delivery = await findDelivery(this.database, caller, id);
    await this.view.sync();
    if (!this.view.webhook(delivery.webhook)) {
      throw new Problem(
        409,
        'webhook_deleted',
        "This delivery's webhook was deleted. Reprocess its document to send it to another.",
      );
    }
    const { round, request } = await this.database.transaction((sql) =>
      caller.once(sql, async () => {
        const [raised = delivery] = await sql.query<{ round: number }>(
          'update audit.deliveries set asked_round = greatest(round, asked_round) + 1 where id = $1 returning asked_round as round',
          [id],
        );
        return { round: raised.round, request: caller.request('resend') };
      }),
    );
    const published = await publishAll(
      this.bus,
      resendRecords(this.database, [{ ...delivery, round }], request),
    );
    if (published === 0)
      throw new Problem(
        503,
        'unavailable',
        "This delivery's event has yet to reach the log. Try again shortly.",
      );
    return { id };
  }

  async cancel(caller: Caller, id: string): Promise<RequestAccepted> {
    await refuseDuringRebuild(this.database);
    const { askedRound, status, ...found } = await findDelivery(this.database, caller, id);
    if (askedRound <= found.round && (status === 'succeeded' || status === 'failed')) {
      throw new Problem(
        409,
        'already_finished',
        `This delivery has ${status}, so there is nothing to cancel.`,
      );
    }
    const delivery = deliveryFacts.parse({ ...found, round: Math.max(found.round, askedRound) });
    const resendIsOnItsWay = askedRound > found.round;
    await this.bus.publish([
      resendIsOnItsWay
        ? renderRequested.encode({ do: 'cancel', delivery, by: caller.actor })
        : cancelRecord(delivery, caller.actor),
    ]);
    return { id };
  }
}
