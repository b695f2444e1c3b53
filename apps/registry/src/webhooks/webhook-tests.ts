import { Bus } from '@hookyard/bus';
import {
  deliveryId,
  eventKey,
  renderRequested,
  sampleEvent,
  sampleMailbox,
  type TestAccepted,
  testRequest,
} from '@hookyard/contracts';
import { type Caller, readWithSample, Settings } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { takeTurns } from '@hookyard/turns';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';

/** Checks a request for a test, and asks the renderer to send it through the real pipeline. */
@Injectable()
export class WebhookTests {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly bus: Bus,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async send(caller: Caller, id: string, body: Buffer): Promise<TestAccepted> {
    await this.view.sync();
    const webhook = this.view.webhookFor(caller, id);
    const { account } = webhook;
    const { fields, sample } = await takeTurns(account, readWithSample(body, testRequest, this.settings));
    const mailbox = sampleMailbox(fields, sample, webhook, (name) => this.view.mailbox(account, name)).id;
    const { type } = sampleEvent(sample, webhook, mailbox, this.view.catalogue.of(account));
    const request = await caller.onceIn(this.database, () => caller.request('test'));
    const key = eventKey({ account, mailbox, type, id: request.id });
    const choice = { logged: fields.logged, row: fields.row ?? undefined };
    await this.bus.publish([
      renderRequested.encode(
        { do: 'test', request, account, mailbox, webhook: id, eventKey: key, ...choice },
        sample?.bytes,
      ),
    ]);
    return { event: request.id, delivery: deliveryId(key, id, null, request.id) };
  }
}
