import type { DocumentQuery, Page } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { type Listing, listPage, type Sql, Where } from '@hookyard/store';
import { IS_UNFINISHED } from '../deliveries/siblings.js';
import { listMerged, type PageSource, timeOfCursor } from '../events/merged-listing.js';
import { isMoving } from '../move/is-moving.js';
import { ABOUT_A_DOCUMENT, DOCUMENT_STATUS, latestEventOf } from './document-status.js';

/** An event that may be the latest of a document which the list wants. */
interface Candidate {
  eventKey: string;
  receivedAt: string;
  position: number;
}

const order: Listing['order'] = [
  ['received_at', 'timestamptz'],
  ['position', 'bigint'],
  ['event_key', 'uuid'],
];

const EVERY_EVENT = `(
  select key as event_key, accepted_at as received_at, position, document as id, mailbox, account
  from audit.events where ${ABOUT_A_DOCUMENT}
)`;
const UNUSUAL_DOCUMENTS = 'audit.documents';
/** An ordinary document that has not been sent yet has no row in `audit.documents`, and is found by its delivery. */
const PENDING_DELIVERIES = `(
  select event_key, created_at as received_at, position, document collate "C" as id, mailbox, account
  from audit.deliveries where status = 'pending' and request is null and document is not null
)`;

/** Adds the query's conditions on a document's status, outcome and `sent`, which are columns of `table`. */
function withStatus(where: Where, table: string, { status, outcome, sent }: DocumentQuery): Where {
  where.given(`${table}.status = ?`, status).given(`${table}.outcome = ?`, outcome);
  // These two outcomes imply this condition, which lets Postgres use the partial indexes on status.
  if (outcome === 'failed' || outcome === 'pending') where.always(`${table}.status <> 'processed'`);
  if (sent === 'true') return where.always(`${table}.sent > 0`);
  return where.given(`${table}.sent = ?`, sent === 'false' ? 0 : sent);
}

/** Whether an ordinary document passes the query's filters when its delivery has succeeded, and when it is pending. */
function ordinaryMatches({ status, outcome, sent }: DocumentQuery): { delivered: boolean; pending: boolean } {
  const count = sent === undefined ? undefined : Number({ true: 1, false: 0 }[sent] ?? sent);
  return {
    delivered:
      (status ?? 'processed') === 'processed' &&
      (outcome ?? 'delivered') === 'delivered' &&
      (count ?? 1) === 1,
    pending:
      (status ?? 'exporting') === 'exporting' && (outcome ?? 'pending') === 'pending' && (count ?? 0) === 0,
  };
}

/** Whether the candidate `c` is its document's latest event, and has the status that the query wants. */
function isWanted(where: Where, query: DocumentQuery, from: string): string {
  const { status, outcome, sent } = query;
  const latest = `(${latestEventOf('c.id, c.mailbox, c.account')}) e`;
  if ((status ?? outcome ?? sent) === undefined) return `(select e.key = c.event_key from ${latest})`;
  const wanted = withStatus(new Where(where.parameters), 'd', query).always('e.key = c.event_key');
  if (from === PENDING_DELIVERIES) wanted.always('d.is_ordinary');
  const judged = `(select ${wanted.text} from ${latest} cross join lateral (${DOCUMENT_STATUS}) d)`;
  if (status !== 'processed' && outcome !== 'delivered') return judged;
  // This quicker test gets past a backlog.
  const isUnfinished = `(select bool_or(${IS_UNFINISHED}) from audit.deliveries where event_key = c.event_key)`;
  return `case when ${isUnfinished} then false else ${judged} end`;
}

/** The keys of the latest events of one page of documents. `sql` must be a snapshot. */
export async function listLatestEvents(
  sql: Sql,
  caller: Caller,
  query: DocumentQuery,
): Promise<Page<string>> {
  const source =
    (from: string): PageSource<Candidate> =>
    (page, floor) => {
      const where = caller
        .where()
        .given('mailbox = ?', query.mailbox)
        .between('received_at', query)
        .given('received_at >= ?', floor)
        .given('received_at <= ?', timeOfCursor(page.cursor, order));
      if (from === UNUSUAL_DOCUMENTS) withStatus(where, 'c', query);
      // Candidates are judged as they come out of their index, newest first, and only until the page is full.
      const candidates = `select * from ${from} c where ${where.text} order by received_at desc offset 0`;
      const wanted = new Where(where.parameters);
      wanted.always(isWanted(wanted, query, from));
      const columns = 'event_key, received_at, position';
      return listPage(sql, { columns, from: `(${candidates}) c`, order, direction: 'desc' }, wanted, page);
    };
  const { delivered, pending } = ordinaryMatches(query);
  const tables =
    delivered || (await isMoving(sql))
      ? [EVERY_EVENT]
      : [UNUSUAL_DOCUMENTS, ...(pending ? [PENDING_DELIVERIES] : [])];
  const { items, next } = await listMerged(
    sql,
    tables.map(source),
    ({ receivedAt, position, eventKey }) => [receivedAt, position, eventKey],
    query,
  );
  return { items: items.map(({ eventKey }) => eventKey), next };
}
