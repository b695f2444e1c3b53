import { Bus } from '@hookyard/bus';
import {
  deliveryId,
  deliveryOf,
  deliveryRequested,
  eventRendered,
  EXPORT_FAILED,
  labelOf,
  type PlannedDelivery,
  type Rendered,
  type RequestFacts,
  topics,
  type WebhookState,
} from '@hookyard/contracts';
import { Settings, Tracing } from '@hookyard/platform';
import { Evaluator } from '@hookyard/transform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Renderable } from '../events/accepted-event.js';
import { taskKeyOf } from '../events/task-rows.js';
import { type Audience, audienceOf, skipOf } from './audience.js';
import { isWorthSharing } from './data-sharing.js';
import { bodyDigestOf, type OutputBuffer } from './output-buffer.js';
import { render } from './render.js';
import type { Part, Rendering, RenderSettings } from './build-parts.js';
import { TimeoutBreaker } from './timeout-breaker.js';

const DELIVERIES_PER_REPORT = 1000;

export type Purpose = 'live' | 'preview';

function plan(
  { event, data }: Renderable,
  request: RequestFacts | null,
  webhook: WebhookState,
  { row, body }: Part,
): PlannedDelivery {
  // A replay of missed events gives each delivery the id that it would have had, so that two such replays send it once.
  const madeBy = request?.kind === 'missed' ? null : (request?.id ?? null);
  // A test's id is given to its caller before the row is chosen.
  const id = deliveryId(event.key, webhook.id, request?.kind === 'test' ? null : row, madeBy);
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
  private readonly live = { evaluator: new Evaluator(), breaker: new TimeoutBreaker() };
  /** Previews have their own process. Each edit of a draft resets its time limits, and must not slow deliveries. */
  private readonly preview = { evaluator: new Evaluator({ processes: 1 }), breaker: new TimeoutBreaker() };

  constructor(
    private readonly bus: Bus,
    private readonly view: RegistryView,
    private readonly tracing: Tracing,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.live.evaluator.close(), this.preview.evaluator.close()]);
  }

  render(source: Renderable, webhook: RenderSettings, purpose: Purpose = 'live'): Promise<Rendering> {
    const tableFields = this.view.mailbox(source.event.account, source.event.mailbox)?.tableFields ?? [];
    // Time limits are kept by id. A draft has no lasting id, so all of an account's previews share their limits.
    const limited = purpose === 'live' ? webhook : { ...webhook, id: source.event.account };
    return render(source, limited, { tableFields, limits: this.settings, ...this[purpose] });
  }

  /** Renders an event for every webhook that takes its type and is active in its mailbox. */
  async renderForAll(source: Renderable, request: RequestFacts | null, output: OutputBuffer): Promise<void> {
    const { account, mailbox, type } = source.event;
    const audience = audienceOf(this.view.webhooksOf(account), mailbox, type);
    // A notice that no webhook listens for would only lengthen its document's story.
    if (type !== EXPORT_FAILED || audience.skips[0]?.reason !== 'no_webhook')
      await this.renderFor(audience, source, request, output);
  }

  /** Publishes a test's one delivery. It has no task key, so it does not wait behind a real task's deliveries. */
  publishTest(
    source: Renderable,
    request: RequestFacts,
    webhook: WebhookState,
    part: Part,
    output: OutputBuffer,
  ): void {
    const { event, data } = source;
    const planned = plan(source, request, webhook, part);
    const { values, failure, body } = part;
    const { via, sampleDocument } = event;
    const delivery = deliveryOf(event, request, planned);
    output.deliver(
      deliveryRequested.encode(
        { delivery, values, failure, taskKey: null, via: via ?? undefined, sampleDocument },
        body?.bytes,
      ),
    );
    output.report(
      eventRendered.encode(
        { outcome: 'rendered', event, request, deliveries: [planned], skips: [] },
        data?.bytes,
      ),
    );
  }

  async renderFor(
    audience: Audience,
    source: Renderable,
    request: RequestFacts | null,
    output: OutputBuffer,
  ): Promise<void> {
    const { event, data, dataPlace } = source;
    const isSentFromHere = this.bus.payloads.isReadHere(topics.deliveryRequested);
    const sharedPlace =
      isWorthSharing(data?.bytes.length ?? 0, audience.active.length, isSentFromHere) && dataPlace;
    const taskKey = taskKeyOf(event);
    const skips = [...audience.skips];
    const span = this.tracing.start('render', source.traceparent);
    let deliveries: PlannedDelivery[] = [];
    for (const webhook of audience.active) {
      const rendering = await this.render(source, webhook);
      if (rendering.skipped) skips.push(skipOf(rendering.skipped, [webhook]));
      for (const part of rendering.parts) {
        const planned = plan(source, request, webhook, part);
        const { values, failure } = part;
        const head = {
          delivery: deliveryOf(event, request, planned),
          values,
          failure,
          taskKey,
          via: event.via ?? undefined,
          traceparent: span.traceparent,
        };
        output.deliver(
          sharedPlace && part.body === data
            ? deliveryRequested.encodePointing(head, sharedPlace)
            : deliveryRequested.encode(head, part.body?.bytes),
        );
        if (deliveries.push(planned) < DELIVERIES_PER_REPORT) continue;
        output.report(eventRendered.encode({ outcome: 'planned', event, request, deliveries }));
        deliveries = [];
      }
      await output.checkpoint();
    }
    span.end({ 'hookyard.account': event.account, 'hookyard.event.type': event.type });
    const report: Rendered = { outcome: 'rendered', event, request, deliveries, skips };
    // The log already has the data of an event that is sent again on request.
    if (request) output.report(eventRendered.encode(report));
    else if (dataPlace) output.report(eventRendered.encodePointing(report, dataPlace));
    else output.report(eventRendered.encode(report, data?.bytes));
  }
}
