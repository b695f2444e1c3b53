import { cancelRecord, type RenderRequest } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { WebhookTests } from '../previews/webhook-tests.js';
import { audienceOf } from '../rendering/audience.js';
import type { OutputBuffer } from '../rendering/output-buffer.js';
import { Renderer } from '../rendering/renderer.js';
import { Resender } from './resend.js';

/** Does what other services ask for on `render.requested`. */
@Injectable()
export class RenderRequests {
  constructor(
    private readonly view: RegistryView,
    private readonly renderer: Renderer,
    private readonly tests: WebhookTests,
  ) {}

  async handle(
    asked: Exclude<RenderRequest, { do: 'retry' | 'renew' }>,
    payload: Buffer | null,
    output: OutputBuffer,
  ): Promise<void> {
    const json = payload ? new Json(payload) : undefined;
    if (asked.do === 'test') return this.tests.send(asked, json, output);
    if (asked.do === 'cancel') {
      output.deliver(cancelRecord(asked.delivery, asked.by));
      return;
    }
    if (this.view.erasures.cover(asked.event, asked.event.acceptedAt)) return;
    if (asked.do === 'resend') {
      const webhook = this.view.webhook(asked.deliveries[0]?.delivery.webhook ?? '');
      return new Resender(this.renderer, asked, payload ?? Buffer.alloc(0), output).run(webhook);
    }
    const { event, request } = asked;
    if (asked.webhook === null) return this.renderer.renderForAll({ event, data: json }, request, output);
    const webhook = this.view.webhook(asked.webhook);
    const audience = audienceOf(webhook ? [webhook] : [], event.mailbox, event.type);
    return this.renderer.renderFor(audience, { event, data: json }, request, output);
  }
}
