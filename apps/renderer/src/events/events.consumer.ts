import { Bus } from '@hookyard/bus';
import {
  eventRendered,
  eventTopics,
  type IncomingRecord,
  renderRequested,
  topics,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { Consumes, RegistryView, rejectionOf, Settings } from '@hookyard/service';
import { Database } from '@hookyard/store';
import { Controller, Inject } from '@nestjs/common';
import { Outgoing } from '../rendering/outgoing.js';
import { Renderer } from '../rendering/renderer.js';
import { type AcceptedEvent, readRecord } from './accepted-event.js';
import { claim, claimOf } from './claims.js';

@Controller()
export class EventsConsumer {
  constructor(
    private readonly bus: Bus,
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly renderer: Renderer,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  @Consumes('renderer', { topics: [...eventTopics, topics.renderRequested] })
  async handle(records: IncomingRecord[]): Promise<void> {
    await this.view.sync();
    const outgoing = new Outgoing(this.bus);
    const accepted: AcceptedEvent[] = [];
    for (const record of records) {
      if (record.topic === topics.renderRequested) {
        const { head, payload } = renderRequested.decode(record.value);
        await this.renderer.renderEvent(
          { event: head.event, data: payload ? new Json(payload) : undefined },
          head.request,
          outgoing,
        );
        continue;
      }
      const read = readRecord(record, this.view, this.settings);
      if ('event' in read) accepted.push(read);
      else outgoing.report(rejectionOf(record, read));
    }
    await this.renderFirsts(accepted, outgoing);
    await outgoing.flush();
  }

  private async renderFirsts(accepted: AcceptedEvent[], outgoing: Outgoing): Promise<void> {
    const wanted = accepted.map((source) => ({ source, own: claimOf(source) }));
    const standing = await claim(
      this.database,
      wanted.map(({ own }) => own),
    );
    for (const { source, own } of wanted) {
      const first = standing.get(own.key) ?? own;
      if (first.place === own.place) {
        await this.renderer.renderEvent(source, null, outgoing);
      } else {
        const differs = first.digest !== own.digest || first.document !== own.document;
        outgoing.report(
          eventRendered.encode({
            outcome: 'repeat',
            event: { ...source.event, document: first.document },
            differs,
          }),
        );
      }
    }
  }
}
