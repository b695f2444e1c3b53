import {
  type Changed,
  deliveryChanged,
  type DeliveryFacts,
  deliveryId,
  deliveryRequested,
  isTest,
  labelOf,
  needsData,
  type RenderRequest,
  type RequestFacts,
  type WebhookState,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { takeTurns } from '@hookyard/turns';
import type { Renderable } from '../events/accepted-event.js';
import { taskKeyOf } from '../events/task-rows.js';
import { bodyDigestOf, type OutputBuffer } from '../rendering/output-buffer.js';
import type { Renderer } from '../rendering/renderer.js';
import { type BodyBytes, type Part, type Rendering, urlValuesOf } from '../rendering/build-parts.js';
import type { RenderSettings } from '../rendering/shape.js';

type Resend = Extract<RenderRequest, { do: 'resend' }>;

function change(delivery: DeliveryFacts, request: RequestFacts, cancelledBecause?: string): Changed {
  const base = { delivery, at: request.at, nextAttemptAt: null, error: null };
  if (cancelledBecause)
    return { ...base, step: 1, change: 'cancelled', status: 'cancelled', detail: cancelledBecause };
  const asked = request.kind === 'resend' ? 'Asked for' : `Part of the replay ${request.id}, asked for`;
  return { ...base, step: 0, change: 'resent', status: 'pending', detail: `${asked} by ${request.by}.` };
}

/** Starts stored deliveries again, under their ids and with their bodies. */
export class Resender {
  private readonly source: Renderable;
  private found: Promise<Map<string, Json>> | undefined;
  private readonly renderings = new Map<string, Promise<Rendering>>();

  constructor(
    private readonly renderer: Renderer,
    private readonly resend: Resend,
    private readonly payload: Buffer,
    private readonly output: OutputBuffer,
    private readonly signal: AbortSignal,
  ) {
    this.source = {
      event: resend.event,
      data: resend.dataSize > 0 ? new Json(payload.subarray(0, resend.dataSize)) : undefined,
    };
  }

  async run(webhook: WebhookState | undefined): Promise<void> {
    let at = this.resend.dataSize;
    for (const { delivery, size } of this.resend.deliveries) {
      const body = this.payload.subarray(at, (at += size));
      this.output.report(deliveryChanged.encode(change(delivery, this.resend.request)));
      if (!webhook) this.cancel(delivery, 'The webhook was deleted.');
      else if (size > 0) await this.withBody(delivery, { bytes: body }, webhook);
      else if (isTest(delivery) && !this.source.data && needsData(delivery.eventType))
        this.cancel(delivery, 'The test had no event to send.');
      else await this.renderAgain(delivery, webhook);
      await this.checkpoint();
    }
  }

  /** Resends a stored body. The URL's values are looked up again, because the URL may have gained a placeholder. */
  private async withBody(delivery: DeliveryFacts, body: BodyBytes, webhook: WebhookState): Promise<void> {
    const needsRow =
      webhook.placeholders.length > 0 && (delivery.row !== null || delivery.trigger === 'task');
    const parts = needsRow
      ? (await this.rendering({ ...webhook, trigger: delivery.trigger, filter: null, transform: null })).parts
      : [];
    const values =
      parts.find(({ row }) => row === delivery.row)?.values ??
      urlValuesOf(webhook, await this.placeholdersOf(webhook));
    this.deliver(delivery, { row: delivery.row, body, values, failure: null }, webhook);
  }

  /** Resends a delivery whose rendering failed, by rendering its event with the webhook's current settings. */
  private async renderAgain(delivery: DeliveryFacts, webhook: WebhookState): Promise<void> {
    // A row's delivery exists only because the row passed the filter. A whole event may have failed before the filter.
    const filter = delivery.row === null ? webhook.filter : null;
    const { parts } = await this.rendering({ ...webhook, trigger: delivery.trigger, filter });
    const factsFor = (part: Part): DeliveryFacts => ({
      ...delivery,
      row: part.row,
      format: part.format,
      bodyDigest: bodyDigestOf(part.body, this.source.data),
    });
    const own = parts.find(({ row }) => row === delivery.row);
    if (own) {
      this.deliver(factsFor(own), own, webhook);
    } else if (delivery.row === null && parts.length > 0) {
      this.cancel(delivery, 'The table can be rendered now, so each of its rows has a delivery of its own.');
      for (const part of parts) {
        const id = deliveryId(delivery.eventKey, webhook.id, part.row, delivery.request);
        this.deliver({ ...factsFor(part), id, round: 0, createdAt: this.resend.request.at }, part, webhook);
        await this.checkpoint();
      }
    } else {
      this.cancel(delivery, 'Rendered again, the event gives this webhook nothing to send.');
    }
  }

  private async placeholdersOf({ placeholders }: WebhookState): Promise<Map<string, Json> | undefined> {
    const { event, data } = this.source;
    return data && (await (this.found ??= takeTurns(event.account, data.pick(placeholders), this.signal)));
  }

  /** Writing a full buffer waits for Kafka, which also lets the event loop run. */
  private async checkpoint(): Promise<void> {
    if (this.output.isFull) await this.output.startWriting();
  }

  private rendering(shape: RenderSettings): Promise<Rendering> {
    const key = JSON.stringify([shape.trigger, shape.filter, shape.transform]);
    const rendering = this.renderings.get(key) ?? this.renderer.render(this.source, shape, this.signal);
    this.renderings.set(key, rendering);
    return rendering;
  }

  private deliver(facts: DeliveryFacts, { body, values, failure }: Part, webhook: WebhookState): void {
    const delivery = { ...facts, label: labelOf(webhook) };
    const { event } = this.source;
    const { sampleDocument, sampleEvent } = event;
    this.output.deliver(
      deliveryRequested.encode(
        {
          delivery,
          values,
          failure,
          taskKey: taskKeyOf(event),
          via: event.via ?? undefined,
          sampleDocument,
          sampleEvent,
          fromResend: true,
        },
        body?.bytes,
      ),
    );
  }

  private cancel(delivery: DeliveryFacts, because: string): void {
    this.output.report(deliveryChanged.encode(change(delivery, this.resend.request, because)));
  }
}
