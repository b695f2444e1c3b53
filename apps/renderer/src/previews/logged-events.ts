import { Bus } from '@hookyard/bus';
import {
  type Listener,
  type LoggedEventQuery,
  type Mailbox,
  parsePlace,
  sampleType,
  topicOf,
  typeExpression,
} from '@hookyard/contracts';
import { Settings } from '@hookyard/platform';
import { Database, Where } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { readRecord, type Renderable, inStructuredMode } from '../events/accepted-event.js';
import { mailboxTopicKey } from '../events/claims.js';

/** Erased events keep their claims, so a search for the latest events reads this many extra claims. */
const MAX_ERASED_SKIPPED = 1000;

/** Finds events by their claims, and reads them from Kafka. The log's tables are another service's. */
@Injectable()
export class LoggedEvents {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  /** The mailbox's latest events that the listener's trigger takes, newest first. */
  async latest(
    { account, id: mailbox }: Pick<Mailbox, 'account' | 'id'>,
    listener: Listener,
    match: LoggedEventQuery,
    limit: number,
    signal: AbortSignal,
  ): Promise<Renderable[]> {
    const where = new Where()
      .given('channel = ?', mailboxTopicKey({ account, mailbox }, topicOf(sampleType(listener))))
      .given('type ~ ?', typeExpression(listener))
      .given('type = ?', match.type)
      .given('document = ?', match.document)
      .given('id = ?', match.event);
    // Few claims match a document or an event id, so a higher limit would make Postgres scan the whole mailbox. It is
    // not needed either, because a document's erased events are always its oldest.
    const extra = (match.document ?? match.event) === undefined ? MAX_ERASED_SKIPPED : 0;
    const claims = await this.database.readsOf(account, signal).query<{
      place: string;
      document: string | null;
      firstRow: number | null;
    }>(`select place, document, first_row from renderer.claims where ${where.text} order by at desc, split_part(place, '/', 3)::bigint desc limit ${limit + extra}`, where.parameters);
    const events: Renderable[] = [];
    const kept = claims.filter(
      ({ place, document }) =>
        !this.view.erasures.cover({ account, mailbox, document }, parsePlace(place).at),
    );
    for (const { place, firstRow } of kept.slice(0, limit)) {
      const record = await this.bus.read(parsePlace(place));
      const read = record && readRecord(inStructuredMode(record, this.settings), this.view, this.settings);
      if (read && 'event' in read) events.push({ event: { ...read.event, firstRow }, data: read.data });
    }
    return events;
  }
}
