import {
  deliveryId,
  deliveryOf,
  deliveryRequested,
  digestOf,
  eventRendered,
  labelOf,
  type PlannedDelivery,
  type RequestFacts,
  SAME_AS_DATA,
  topicOf,
  type WebhookState,
} from '@hookyard/contracts';
import { RegistryView, Settings } from '@hookyard/service';
import { Inject, Injectable } from '@nestjs/common';
import type { Renderable } from '../events/accepted-event.js';
import { audienceOf, skipOf } from './audience.js';
import type { Outgoing } from './outgoing.js';
import { type Part, render } from './render.js';

const DELIVERIES_PER_REPORT = 1000;

function plan(
  { event, data }: Renderable,
  request: RequestFacts | null,
  webhook: WebhookState,
  { row, body }: Part,
): PlannedDelivery {
  return {
    id: deliveryId(event.key, webhook.id, row, request?.id ?? null),
    webhook: webhook.id,
    label: labelOf(webhook),
    trigger: webhook.trigger,
    row,
    bodyDigest: body && (body === data ? SAME_AS_DATA : digestOf(body.bytes)),
  };
}

/** Turns an event into its deliveries, and a report of them for the log. */
@Injectable()
export class Renderer {
  constructor(
    private readonly view: RegistryView,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async renderEvent(source: Renderable, request: RequestFacts | null, outgoing: Outgoing): Promise<void> {
    const { event, data } = source;
    const audience = audienceOf(this.view.webhooksOf(event.account), event.mailbox, event.type);
    const tableFields = this.view.mailbox(event.account, event.mailbox)?.tableFields ?? [];
    const skips = [...audience.skips];
    let deliveries: PlannedDelivery[] = [];
    for (const webhook of audience.active) {
      const parts = render(source, webhook, tableFields, this.settings);
      if (parts.length === 0) skips.push(skipOf('no_rows', [webhook]));
      const orderKey = webhook.ordered ? `mailbox ${topicOf(event.type)} ${event.mailbox}` : null;
      for (const part of parts) {
        const planned = plan(source, request, webhook, part);
        const head = {
          delivery: deliveryOf(event, request, planned),
          values: part.values,
          failure: part.failure,
          orderKey,
        };
        outgoing.deliver(deliveryRequested.encode(head, part.body?.bytes));
        if (deliveries.push(planned) < DELIVERIES_PER_REPORT) continue;
        outgoing.report(eventRendered.encode({ outcome: 'planned', event, request, deliveries }));
        deliveries = [];
      }
      await outgoing.flushIfFull();
    }
    outgoing.report(
      eventRendered.encode(
        { outcome: 'rendered', event, request, deliveries, skips },
        request ? null : data?.bytes,
      ),
    );
  }
}
