import { Bus } from '@hookyard/bus';
import {
  deliveryId,
  eventKey,
  renderRequested,
  sampleEvent,
  type TestAccepted,
  testRequest,
} from '@hookyard/contracts';
import { type Caller, readWithSample, Settings } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Inject, Injectable } from '@nestjs/common';
import { webhooks } from '../streams/stores.js';

/** Sends a sample through the real pipeline, to one webhook. */
@Injectable()
export class WebhookTests {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async send(caller: Caller, id: string, body: Buffer): Promise<TestAccepted> {
    const webhook = await webhooks.get(this.database, caller.scope, id);
    const { sample } = readWithSample(body, testRequest, this.settings);
    const { account, activeIn } = webhook;
    const { type, mailbox } = sampleEvent(sample, webhook, activeIn[0] ?? webhook.mailbox);
    const request = await this.database.transaction((sql) => caller.once(sql, () => caller.request('test')));
    await this.bus.publish([
      renderRequested.encode({ do: 'test', request, account, mailbox, webhook: id }, sample?.bytes),
    ]);
    return {
      event: request.id,
      delivery: deliveryId(eventKey({ account, mailbox, type, id: request.id }), id, null, request.id),
    };
  }
}
