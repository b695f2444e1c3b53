import { Bus } from '@hookyard/bus';
import {
  eventRejected,
  eventRendered,
  type IncomingRecord,
  type RenderRequest,
  renderRequested,
  topics,
} from '@hookyard/contracts';
import { Consumes, Metrics, rejectionOf, Settings } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller, Inject } from '@nestjs/common';
import { Outgoing } from '../rendering/outgoing.js';
import { Renderer } from '../rendering/renderer.js';
import { Requests } from '../requests/requests.js';
import { type AcceptedEvent, readRecord, selfContained } from './accepted-event.js';
import { claim, renewClaims } from './claims.js';

@Controller()
export class EventsConsumer {
  private readonly count: (outcome: 'rendered' | 'repeat' | 'rejected') => void;
  constructor(
    private readonly bus: Bus,
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly renderer: Renderer,
    private readonly requests: Requests,
    metrics: Metrics,
    @Inject(Settings) private readonly settings: Settings,
  ) {
    this.count = metrics.counterBy(
      'events',
      'Events that the renderer read, from HTTP and Kafka.',
      'outcome',
      ['rendered', 'repeat', 'rejected'],
    );
  }

  @Consumes('renderer')
  async handle(records: IncomingRecord[]): Promise<void> {
    await this.view.sync();
    const outgoing = new Outgoing(this.bus);
    const accepted: AcceptedEvent[] = [];
    const resent: string[] = [];
    for (const record of records) {
      if (record.topic !== topics.renderRequested) {
        accepted.push(...this.read(selfContained(record, this.settings), outgoing));
        continue;
      }
      const { head, payload } = renderRequested.decode(record.value);
      if ('event' in head && head.request) resent.push(head.event.key);
      if (head.do === 'retry') accepted.push(...(await this.retry(head, payload, outgoing)));
      else await this.requests.handle(head, payload, outgoing);
    }
    await renewClaims(this.database, resent);
    await this.renderFirsts(
      accepted.filter(({ event }) => !this.view.erasures.cover(event, event.acceptedAt)),
      outgoing,
    );
    await outgoing.flush();
  }

  private read(record: IncomingRecord, outgoing: Outgoing): AcceptedEvent[] {
    const read = readRecord(record, this.view, this.settings);
    if ('event' in read) return [read];
    outgoing.report(rejectionOf(record, read));
    this.count('rejected');
    return [];
  }

  /** Reads a rejected record again as if it had just come, from its old place, so that two retries make one event. */
  private async retry(
    { rejection, at }: Extract<RenderRequest, { do: 'retry' }>,
    kept: Buffer | null,
    outgoing: Outgoing,
  ): Promise<AcceptedEvent[]> {
    const { topic, partition, offset, key } = rejection;
    const found = kept
      ? {
          topic,
          partition,
          offset,
          at: rejection.at,
          key: key === null ? null : Buffer.from(key),
          value: kept,
        }
      : await this.bus.read(rejection);
    if (!found) return [];
    const record = selfContained(found, this.settings);
    const read = readRecord(record, this.view, this.settings);
    const accepted = 'event' in read;
    outgoing.report(
      accepted
        ? eventRejected.encode({ ...rejection, retriedAt: at, accepted })
        : rejectionOf(record, read, at),
    );
    return accepted ? [read] : [];
  }

  private async renderFirsts(accepted: AcceptedEvent[], outgoing: Outgoing): Promise<void> {
    for (const { source, own, standing } of await claim(this.database, accepted)) {
      this.count(standing.place === own.place ? 'rendered' : 'repeat');
      if (standing.place === own.place) {
        source.event.firstRow = standing.firstRow;
        await this.renderer.renderForAll(source, null, outgoing);
      } else {
        const differs = standing.digest !== own.digest || standing.document !== own.document;
        outgoing.report(
          eventRendered.encode({
            outcome: 'repeat',
            event: { ...source.event, document: standing.document },
            differs,
          }),
        );
      }
    }
  }
}
