import { Bus } from '@hookyard/bus';
import {
  type Listener,
  type LoggedEventQuery,
  type Mailbox,
  parsePlace,
  sampleType,
  sharesChannel,
  topicOf,
  typeExpression,
  type WebhookState,
} from '@hookyard/contracts';
import { Settings } from '@hookyard/platform';
import { Database, Where } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { readRecord, type Renderable, inStructuredMode } from '../events/accepted-event.js';
import { mailboxTopicKey } from '../events/claims.js';

/** Erased events keep their claims, so a search for the latest events reads this many extra claims. */
const MAX_ERASED_SKIPPED = 1000;
/** A claim does not say which channels its event has, so at most this many events are read in search of a webhook's. */
const MAX_OTHERS_SKIPPED = 200;

/** Finds events by their claims, and reads them from Kafka. The log's tables are another service's. */
@Injectable()
export class LoggedEvents {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  /** The mailbox's latest events that the listener takes, newest first. One that is named may be of another channel. */
  async latest(
    { account, id: mailbox }: Pick<Mailbox, 'account' | 'id'>,
    listener: Listener & Pick<WebhookState, 'channels'>,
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
    // needed only if single events were erased, because the events that go with a document are always its oldest.
    const isNarrow = (match.document ?? match.event) !== undefined;
    const extra = isNarrow && !this.view.erasures.hasErasedEvents(account) ? 0 : MAX_ERASED_SKIPPED;
    const claims = await this.database.readsOf(account, signal).query<{
      key: string;
      id: string;
      type: string;
      place: string;
      document: string | null;
      firstRow: number | null;
    }>(`select key, id, type, place, document, first_row from renderer.claims where ${where.text} order by at desc, split_part(place, '/', 3)::bigint desc limit ${limit + extra}`, where.parameters);
    const events: Renderable[] = [];
    const kept = claims.filter(
      ({ key, id, type, place, document }) =>
        !this.view.erasures.cover({ account, mailbox, document, key, id, type }, parsePlace(place).at),
    );
    for (const { place, firstRow } of kept.slice(
      0,
      limit + (listener.channels?.length ? MAX_OTHERS_SKIPPED : 0),
    )) {
      if (events.length === limit) break;
      signal.throwIfAborted();
      const record = await this.bus.read(parsePlace(place));
      const read = record && readRecord(inStructuredMode(record, this.settings), this.view, this.settings);
      if (read && 'event' in read && (isNarrow || sharesChannel(listener, read.event.channels)))
        events.push({ event: { ...read.event, firstRow }, data: read.data });
    }
    return events;
  }
}
