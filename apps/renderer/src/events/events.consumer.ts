import { Bus } from '@hookyard/bus';
import {
  eventRejected,
  type IncomingRecord,
  type RenderRequest,
  renderRequested,
  topics,
} from '@hookyard/contracts';
import { type Cause, Consumes, Metrics, rejectionOf, Settings } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Controller, Inject } from '@nestjs/common';
import { dataPlaceOf } from '../rendering/data-sharing.js';
import { OutputBuffer } from '../rendering/output-buffer.js';
import { Renderer } from '../rendering/renderer.js';
import { Reports } from '../rendering/reports.js';
import { RenderRequests } from '../requests/render-requests.js';
import { type AcceptedEvent, readRecord, inStructuredMode } from './accepted-event.js';
import { claim, renewClaims } from './claims.js';
import { repeatReport } from './repeat-report.js';

function isRequest({ topic }: IncomingRecord): boolean {
  return topic === topics.renderRequested;
}

@Controller()
export class EventsConsumer {
  private readonly count: (outcome: 'rendered' | 'repeat' | 'rejected') => void;
  constructor(
    private readonly bus: Bus,
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly renderer: Renderer,
    private readonly requests: RenderRequests,
    private readonly reports: Reports,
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
    // Another service may have acted on a change that is not yet answered, such as a new mailbox or webhook. So the view
    // is synced before a request is handled, and before a record is rejected.
    let isSynced = records.some(isRequest);
    await (isSynced ? this.view.sync() : this.view.fresh());
    const output = new OutputBuffer(this.bus, this.reports);
    const accepted: AcceptedEvent[] = [];
    const renewed: string[] = [];
    for (const record of records) {
      if (!isRequest(record)) {
        let read = this.read(record);
        if (!('event' in read) && !isSynced) {
          await this.view.sync();
          [read, isSynced] = [this.read(record), true];
        }
        if ('event' in read) accepted.push(read);
        else this.reject(record, read, output);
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

  private read(fetched: IncomingRecord): AcceptedEvent | Cause {
    const read = readRecord(inStructuredMode(fetched, this.settings), this.view, this.settings);
    if ('event' in read) read.record = fetched;
    return read;
  }

  private reject(record: IncomingRecord, cause: Cause, output: OutputBuffer): void {
    output.report(rejectionOf(inStructuredMode(record, this.settings), cause));
    this.count('rejected');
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

  private shareData(source: AcceptedEvent, digest: string): void {
    const { record, data } = source;
    if (!record || !data) return;
    source.dataPlace = dataPlaceOf(record, data.bytes, digest, Date.now());
    if (source.dataPlace) this.bus.payloads.remember(source.dataPlace, data.bytes);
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
        this.shareData(source, own.digest);
        await this.renderer.renderForAll(source, null, output);
      } else {
        const report = repeatReport(claimed, erasures);
        if (report) output.report(report);
      }
    }
  }
}
