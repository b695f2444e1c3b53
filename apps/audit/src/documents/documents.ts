import { Bus } from '@hookyard/bus';
import {
  type DocumentDetail,
  type DocumentQuery,
  type DocumentSummary,
  type Page,
  Problem,
  renderRequested,
  type RequestAccepted,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Caller } from '@hookyard/platform';
import { Database, type Listing, listPage, type Sql } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { loadEvent } from '../events/stored-events.js';
import { explainOutcomes } from '../outcomes/explain-outcomes.js';
import { ID_REUSED } from '../outcomes/outcome-detail.js';
import type { EntryRow } from '../projection/rows.js';
import { refuseDuringRebuild } from '../rebuild/is-rebuilding.js';
import { noteReprocess } from '../replays/unlogged-reprocesses.js';
import { notSentOf } from '../story/not-sent.js';
import { toStoryEntries } from '../story/story-entries.js';

type Row = Omit<DocumentSummary, 'notSent' | 'detail'> & { eventKey: string };

const STORY_ENTRIES = 1000;

const listing: Listing = {
  columns:
    'd.id, d.account, d.mailbox, d.status, d.outcome, d.sent, e.id as event, e.type as event_type, e.occurred_at, d.received_at, d.event_key',
  from: 'audit.documents d join audit.events e on e.key = d.event_key',
  order: [
    ['d.received_at', 'timestamptz'],
    ['d.position', 'bigint'],
    ['d.event_key', 'uuid'],
  ],
  direction: 'desc',
};

async function summariesOf(sql: Sql, rows: Row[]): Promise<DocumentSummary[]> {
  const notSent = await notSentOf(
    sql,
    rows.map(({ eventKey }) => eventKey),
  );
  const unusual = rows.filter(({ status, outcome }) => status !== 'processed' || outcome !== 'delivered');
  const explanations = await explainOutcomes(
    sql,
    unusual.map(({ eventKey }) => eventKey),
  );
  return rows.map(({ eventKey, ...row }) => ({
    ...row,
    detail: explanations.get(eventKey)?.detail ?? null,
    notSent: notSent(eventKey),
  }));
}

async function findDocument(sql: Sql, caller: Caller, mailbox: string, id: string): Promise<Row> {
  const where = caller.where('d.account').given('d.id = ?', id).given('d.mailbox = ?', mailbox);
  const [row, other] = await sql.query<Row>(
    `select ${listing.columns} from ${listing.from} where ${where.text} limit 2`,
    where.parameters,
  );
  if (!row) throw Problem.notFound('document', id);
  if (other)
    throw new Problem(
      422,
      'account_required',
      'Several accounts have this document. Name one in the Hookyard-Account header.',
    );
  return row;
}

@Injectable()
export class Documents {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  list(caller: Caller, query: DocumentQuery): Promise<Page<DocumentSummary>> {
    const where = caller
      .where('d.account')
      .given('d.mailbox = ?', query.mailbox)
      .given('d.status = ?', query.status)
      .given('d.outcome = ?', query.outcome)
      .between('d.received_at', query);
    // These two outcomes imply this condition, which lets Postgres use the partial indexes on status.
    if (query.outcome === 'failed' || query.outcome === 'pending') where.always(`d.status <> 'processed'`);
    if (query.sent === 'true') where.always('d.sent > 0');
    else where.given('d.sent = ?', query.sent === 'false' ? 0 : query.sent);
    return this.database.snapshot(async (sql) => {
      const { items, next } = await listPage<Row>(sql, listing, where, query);
      return { items: await summariesOf(sql, items), next };
    });
  }

  get(caller: Caller, mailbox: string, id: string): Promise<DocumentDetail> {
    return this.database.snapshot(async (sql) => {
      const row = await findDocument(sql, caller, mailbox, id);
      const [summary] = (await summariesOf(sql, [row])) as [DocumentSummary];
      const data = (await loadEvent(sql, row.eventKey))?.data;
      const entries = await sql.query<EntryRow & { total: number }>(
        `select n.*, count(*) over () as total from audit.events e join audit.entries n on n.event_key = e.key
         where (e.document, e.mailbox, e.account) = ($1, $2, $3)
         order by n.at desc, e.position desc, e.key desc, n.key desc limit ${STORY_ENTRIES}`,
        [id, mailbox, row.account],
      );
      const earlierEntries = (entries[0]?.total ?? 0) - entries.length;
      return {
        ...summary,
        data: data ? new Json(data) : null,
        story: await toStoryEntries(sql, entries.reverse()),
        earlierEntries,
      };
    });
  }

  async reprocess(caller: Caller, mailbox: string, id: string): Promise<RequestAccepted> {
    await refuseDuringRebuild(this.database);
    const { eventKey, outcome } = await findDocument(this.database, caller, mailbox, id);
    if (outcome === 'id_reused') throw new Problem(409, 'id_reused', ID_REUSED);
    const stored = await loadEvent(this.database, eventKey);
    if (!stored) throw Problem.notFound('document', id);
    const request = await this.database.transaction((sql) =>
      caller.once(sql, () => caller.request('reprocess')),
    );
    await this.bus.publish([
      renderRequested.encode({ do: 'render', event: stored.event, request, webhook: null }, stored.data),
    ]);
    await noteReprocess(this.database, eventKey, request);
    return { id: request.id };
  }
}
