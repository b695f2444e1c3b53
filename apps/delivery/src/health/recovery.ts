import { Bus } from '@hookyard/bus';
import {
  deliveryChanged,
  type DeliveryRequest,
  deliveryRequested,
  type OutgoingRecord,
} from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { bytesBefore, Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Lanes } from '../lanes/lanes.js';
import { iso } from '../queue/job.js';

interface Row {
  id: string;
  request: string;
  body: Buffer | null;
}

const IDLE_MS = 30_000;
/** The pause lets one page of resends reach the queue before the room for the next page is measured. */
const BETWEEN_PAGES_MS = 250;
const PAGE_BYTES = 8 * 2 ** 20;

const RECOVERED_WEBHOOKS = `
  with recursive webhooks as (
    select min(webhook) as webhook from delivery.exhausted
    union all
    select (select min(webhook) from delivery.exhausted e where e.webhook > w.webhook) from webhooks w where webhook is not null
  ) select webhook from webhooks where webhook is not null and webhook not in (select webhook from delivery.failing)`;

const PAGE = `
  select id, request, body from (
    select *, ${bytesBefore('body', 'seq')} as before
    from delivery.exhausted where webhook = $1 order by seq limit $2
  ) page where before < ${PAGE_BYTES} order by seq`;

/**
 * Requests the delivery's next round through Kafka, like any resend. If a user has already resent the delivery, the
 * queue has seen that round and ignores the request.
 */
function resendOf({ request, body }: Row): OutgoingRecord[] {
  const last = JSON.parse(request) as DeliveryRequest;
  const delivery = { ...last.delivery, round: last.delivery.round + 1 };
  const detail = 'The endpoint is back, and the webhook has retry.recover.';
  return [
    deliveryRequested.encode({ ...last, delivery, recoveries: (last.recoveries ?? 0) + 1 }, body),
    deliveryChanged.encode({
      delivery,
      step: 0,
      at: iso(Date.now()),
      change: 'resent',
      status: 'pending',
      nextAttemptAt: null,
      error: null,
      detail,
    }),
  ];
}

/** Resends deliveries that used up their retries in an outage, once the endpoint is back and as its lane has room. */
@Injectable()
export class Recovery extends Worker {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly lanes: Lanes,
  ) {
    super();
  }

  protected async turn(): Promise<number> {
    const recovered = await this.database.query<{ webhook: string }>(RECOVERED_WEBHOOKS);
    for (const lane of recovered.map(({ webhook }) => this.lanes.of(webhook))) {
      const now = Date.now();
      // Rows that are already due, such as live events, go before recovered ones.
      if (!this.lanes.owns(lane) || lane.dueAt <= now) continue;
      const rows = await this.database.query<Row>(PAGE, [lane.webhook, lane.room(now)]);
      await this.bus.publish(rows.flatMap(resendOf));
      await this.database.query('delete from delivery.exhausted where id = any ($1) and request = any ($2)', [
        rows.map(({ id }) => id),
        rows.map(({ request }) => request),
      ]);
    }
    return recovered.length > 0 ? BETWEEN_PAGES_MS : IDLE_MS;
  }
}
