import {
  deliveryId,
  deliveryOf,
  deliveryRequested,
  type EventFacts,
  eventRendered,
  EXPORT_FAILED,
  labelOf,
  type PlannedDelivery,
  type RequestFacts,
  topicOf,
  type WebhookState,
} from '@hookyard/contracts';
import { RegistryView, Settings } from '@hookyard/service';
import { Evaluator } from '@hookyard/transform';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Renderable } from '../events/accepted-event.js';
import { taskKeyOf } from '../events/task-rows.js';
import { type Audience, audienceOf, skipOf } from './audience.js';
import { bodyDigestOf, type Outgoing } from './outgoing.js';
import { render } from './render.js';
import type { Part, Rendering, Shape } from './shape.js';

const DELIVERIES_PER_REPORT = 1000;

export function orderKeyOf(event: EventFacts, { ordered, trigger }: WebhookState): string | null {
  if (ordered) return `mailbox ${topicOf(event.type)} ${event.mailbox}`;
  return trigger === 'task' ? `task ${taskKeyOf(event)}` : null;
}

function plan(
  { event, data }: Renderable,
  request: RequestFacts | null,
  webhook: WebhookState,
  { row, body }: Part,
): PlannedDelivery {
  // What was missed gets the id that it would have had, so that two such replays send it once.
  const madeBy = request?.kind === 'missed' ? null : (request?.id ?? null);
  const id = deliveryId(event.key, webhook.id, row, madeBy);
  return {
    id,
    webhook: webhook.id,
    label: labelOf(webhook),
    trigger: webhook.trigger,
    row,
    bodyDigest: bodyDigestOf(body, data),
  };
}

/** Turns an event into its deliveries, and a report of them for the log. */
@Injectable()
export class Renderer implements OnApplicationShutdown {
  private readonly evaluator = new Evaluator();

  constructor(
    private readonly view: RegistryView,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  onApplicationShutdown(): Promise<void> {
    return this.evaluator.close();
  }

  render(source: Renderable, webhook: Shape): Promise<Rendering> {
    const tableFields = this.view.mailbox(source.event.account, source.event.mailbox)?.tableFields ?? [];
    return render(source, webhook, { tableFields, limits: this.settings, evaluator: this.evaluator });
  }

  /** For every webhook of its account that is active for it. */
  async renderForAll(source: Renderable, request: RequestFacts | null, outgoing: Outgoing): Promise<void> {
    const { account, mailbox, type } = source.event;
    const audience = audienceOf(this.view.webhooksOf(account), mailbox, type);
    // A notice that nobody wants would only lengthen its document's story.
    if (type !== EXPORT_FAILED || audience.active.length > 0)
      await this.renderFor(audience, source, request, outgoing);
  }

  async renderFor(
    audience: Audience,
    source: Renderable,
    request: RequestFacts | null,
    outgoing: Outgoing,
  ): Promise<void> {
    const { event, data } = source;
    const isTest = request?.kind === 'test';
    const skips = [...audience.skips];
    let deliveries: PlannedDelivery[] = [];
    for (const webhook of audience.active) {
      const { parts, skipped } = await this.render(source, webhook);
      if (skipped) skips.push(skipOf(skipped, [webhook]));
      const orderKey = isTest ? null : orderKeyOf(event, webhook);
      for (const part of isTest ? parts.slice(0, 1).map((first) => ({ ...first, row: null })) : parts) {
        const planned = plan(source, request, webhook, part);
        const { values, failure } = part;
        outgoing.deliver(
          deliveryRequested.encode(
            {
              delivery: deliveryOf(event, request, planned),
              values,
              failure,
              orderKey,
              via: event.via ?? undefined,
            },
            part.body?.bytes,
          ),
        );
        if (deliveries.push(planned) < DELIVERIES_PER_REPORT) continue;
        outgoing.report(eventRendered.encode({ outcome: 'planned', event, request, deliveries }));
        deliveries = [];
      }
      await outgoing.breathe();
    }
    const isNew = !request || isTest;
    outgoing.report(
      eventRendered.encode(
        { outcome: 'rendered', event, request, deliveries, skips },
        isNew ? data?.bytes : null,
      ),
    );
  }
}
