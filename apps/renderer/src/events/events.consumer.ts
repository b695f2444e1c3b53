import { Bus } from '@hookyard/bus';
import {
  eventRejected,
  type IncomingRecord,
  type RenderRequest,
  renderRequested,
  topics,
} from '@hookyard/contracts';
import { Consumes, Metrics, rejectionOf, Settings } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller, Inject } from '@nestjs/common';
import { OutputBuffer } from '../rendering/output-buffer.js';
import { Renderer } from '../rendering/renderer.js';
import { RenderRequests } from '../requests/render-requests.js';
import { type AcceptedEvent, readRecord, inStructuredMode } from './accepted-event.js';
import { claim, renewClaims } from './claims.js';
import { repeatReport } from './repeat-report.js';

@Controller()
export class EventsConsumer {
  private readonly count: (outcome: 'rendered' | 'repeat' | 'rejected') => void;
  constructor(
    private readonly bus: Bus,
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly renderer: Renderer,
    private readonly requests: RenderRequests,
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
    const output = new OutputBuffer(this.bus);
    const accepted: AcceptedEvent[] = [];
    const renewed: string[] = [];
    for (const record of records) {
      if (record.topic !== topics.renderRequested) {
        accepted.push(...this.read(inStructuredMode(record, this.settings), output));
        continue;
      }
      const { head, payload } = renderRequested.decode(record.value);
      if ('event' in head && head.request) renewed.push(head.event.key);
      if (head.do === 'retry') accepted.push(...(await this.retry(head, payload, output)));
      else if (head.do === 'renew') renewed.push(...head.eventKeys);
      else await this.requests.handle(head, payload, output);
    }
    await renewClaims(this.database, renewed);
    await this.renderUnlessRepeated(accepted, output);
    await output.flush();
  }

  private read(record: IncomingRecord, output: OutputBuffer): AcceptedEvent[] {
    const read = readRecord(record, this.view, this.settings);
    if ('event' in read) return [read];
    output.report(rejectionOf(record, read));
    this.count('rejected');
    return [];
  }

  /** Reads a rejected record again. It keeps its original place in Kafka, so that two retries claim one event id. */
  private async retry(
    { rejection, at }: Extract<RenderRequest, { do: 'retry' }>,
    kept: Buffer | null,
    output: OutputBuffer,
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
    const record = inStructuredMode(found, this.settings);
    const read = readRecord(record, this.view, this.settings);
    const accepted = 'event' in read;
    output.report(
      accepted
        ? eventRejected.encode({ ...rejection, retriedAt: at, accepted })
        : rejectionOf(record, read, at),
    );
    return accepted ? [read] : [];
  }

  private async renderUnlessRepeated(accepted: AcceptedEvent[], output: OutputBuffer): Promise<void> {
    const { erasures } = this.view;
    for (const claimed of await claim(this.database, accepted)) {
      const { source, own, winner } = claimed;
      // An erased event claims its id all the same, so that a producer's retry does not bring it back.
      if (erasures.cover(source.event, source.event.acceptedAt)) continue;
      const isRepeat = winner.place !== own.place;
      this.count(isRepeat ? 'repeat' : 'rendered');
      if (!isRepeat) {
        source.event.firstRow = winner.firstRow;
        await this.renderer.renderForAll(source, null, output);
      } else {
        const report = repeatReport(claimed, erasures);
        if (report) output.report(report);
      }
    }
  }
}
