import {
  deliveryId,
  deliveryOf,
  deliveryRequested,
  eventRendered,
  EXPORT_FAILED,
  labelOf,
  type PlannedDelivery,
  type RequestFacts,
  type WebhookState,
} from '@hookyard/contracts';
import { Settings, Tracing } from '@hookyard/platform';
import { Evaluator } from '@hookyard/transform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Renderable } from '../events/accepted-event.js';
import { taskKeyOf } from '../events/task-rows.js';
import { type Audience, audienceOf, skipOf } from './audience.js';
import { bodyDigestOf, type OutputBuffer } from './output-buffer.js';
import { render } from './render.js';
import type { Part, Rendering, RenderSettings } from './build-parts.js';
import { TimeoutBreaker } from './timeout-breaker.js';

const DELIVERIES_PER_REPORT = 1000;

/** A test sends one request. If the rendering has none, the test's delivery fails with the reason. */
function testPart({ parts: [first], skipped }: Rendering): Part {
  if (first) return { ...first, row: null };
  const detail =
    skipped === 'no_rows'
      ? "The sample's table has no rows."
      : 'The transform gave no result for the sample.';
  return { row: null, body: null, values: [], failure: { error: 'nothing_to_send', detail } };
}

function plan(
  { event, data }: Renderable,
  request: RequestFacts | null,
  webhook: WebhookState,
  { row, body }: Part,
): PlannedDelivery {
  // A replay of missed events gives each delivery the id that it would have had, so that two such replays send it once.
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
  private readonly live = { evaluator: new Evaluator(), breaker: new TimeoutBreaker() };
  /** Previews have their own process. Each edit of a draft resets its time limits, and must not slow deliveries. */
  private readonly preview = { evaluator: new Evaluator({ processes: 1 }), breaker: new TimeoutBreaker() };

  constructor(
    private readonly view: RegistryView,
    private readonly tracing: Tracing,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.live.evaluator.close(), this.preview.evaluator.close()]);
  }

  render(
    source: Renderable,
    webhook: RenderSettings,
    purpose: 'live' | 'preview' = 'live',
  ): Promise<Rendering> {
    const tableFields = this.view.mailbox(source.event.account, source.event.mailbox)?.tableFields ?? [];
    return render(source, webhook, { tableFields, limits: this.settings, ...this[purpose] });
  }

  /** Renders an event for every webhook that takes its type and is active in its mailbox. */
  async renderForAll(source: Renderable, request: RequestFacts | null, output: OutputBuffer): Promise<void> {
    const { account, mailbox, type } = source.event;
    const audience = audienceOf(this.view.webhooksOf(account), mailbox, type);
    // A notice that no webhook listens for would only lengthen its document's story.
    if (type !== EXPORT_FAILED || audience.skips[0]?.reason !== 'no_webhook')
      await this.renderFor(audience, source, request, output);
  }

  async renderFor(
    audience: Audience,
    source: Renderable,
    request: RequestFacts | null,
    output: OutputBuffer,
  ): Promise<void> {
    const { event, data } = source;
    const isTest = request?.kind === 'test';
    const taskKey = isTest ? null : taskKeyOf(event);
    const skips = [...audience.skips];
    const span = this.tracing.start('render', source.traceparent);
    let deliveries: PlannedDelivery[] = [];
    for (const webhook of audience.active) {
      const rendering = await this.render(source, webhook);
      if (rendering.skipped && !isTest) skips.push(skipOf(rendering.skipped, [webhook]));
      for (const part of isTest ? [testPart(rendering)] : rendering.parts) {
        const planned = plan(source, request, webhook, part);
        const { values, failure } = part;
        output.deliver(
          deliveryRequested.encode(
            {
              delivery: deliveryOf(event, request, planned),
              values,
              failure,
              taskKey,
              via: event.via ?? undefined,
              traceparent: span.traceparent,
            },
            part.body?.bytes,
          ),
        );
        if (deliveries.push(planned) < DELIVERIES_PER_REPORT) continue;
        output.report(eventRendered.encode({ outcome: 'planned', event, request, deliveries }));
        deliveries = [];
      }
      await output.checkpoint();
    }
    span.end({ 'hookyard.account': event.account, 'hookyard.event.type': event.type });
    const isNew = !request || isTest;
    output.report(
      eventRendered.encode(
        { outcome: 'rendered', event, request, deliveries, skips },
        isNew ? data?.bytes : null,
      ),
    );
  }
}
