import { Bus } from '@hookyard/bus';
import {
  type Listener,
  type Mailbox,
  parsePlace,
  type PreviewRequest,
  sampleType,
  topicOf,
  typeExpression,
} from '@hookyard/contracts';
import { Settings } from '@hookyard/platform';
import { Database, Where } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { readRecord, type Renderable, selfContained } from '../events/accepted-event.js';
import { channelOf } from '../events/claims.js';

/** How many erased events may be passed over. */
const SPARE_CLAIMS = 1000;

/** Finds events by their claims, and reads them from Kafka. The log's tables are another service's. */
@Injectable()
export class LoggedEvents {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  /** The latest that a trigger takes, newest first. */
  async latest(
    { account, id: mailbox }: Mailbox,
    listener: Listener,
    match: NonNullable<PreviewRequest['logged']>,
    limit: number,
  ): Promise<Renderable[]> {
    const where = new Where()
      .given('channel = ?', channelOf({ account, mailbox }, topicOf(sampleType(listener))))
      .given('type ~ ?', typeExpression(listener))
      .given('type = ?', match.type)
      .given('document = ?', match.document)
      .given('id = ?', match.event);
    // Asking for more than can match would read the whole mailbox. A document's erased events are its oldest.
    const spare = (match.document ?? match.event) === undefined ? SPARE_CLAIMS : 0;
    const claims = await this.database.query<{
      place: string;
      document: string | null;
      firstRow: number | null;
    }>(
      `select place, document, first_row from renderer.claims where ${where.text} order by at desc, split_part(place, '/', 3)::bigint desc limit ${limit + spare}`,
      where.parameters,
    );
    const events: Renderable[] = [];
    const kept = claims.filter(
      ({ place, document }) =>
        !this.view.erasures.cover({ account, mailbox, document }, parsePlace(place).at),
    );
    for (const { place, firstRow } of kept.slice(0, limit)) {
      const record = await this.bus.read(parsePlace(place));
      const read = record && readRecord(selfContained(record, this.settings), this.view, this.settings);
      if (read && 'event' in read) events.push({ event: { ...read.event, firstRow }, data: read.data });
    }
    return events;
  }
}
