import { prepared, Rowset, type Sql } from '@hookyard/store';
import { hashOfAccount, isSameDocument } from './document-name.js';
import { DOCUMENT_STATUS, latestEventOf } from './document-status.js';

/**
 * A document's status is worked out when it is read. `audit.documents` only lets a list find the unusual documents by
 * their status, outcome and `sent`, so it has no row for an ordinary one.
 */

interface DocumentName {
  id: string;
  mailbox: string;
  account: string;
}

interface DocumentRow extends DocumentName {
  eventKey: string;
  receivedAt: string;
  position: number;
  status: string;
  outcome: string;
  sent: number;
}

/** Any row of the log that may belong to a document. */
export interface DocumentRef {
  account: string;
  mailbox: string;
  document: string | null;
}

const NAME = { id: 'text', mailbox: 'text', account: 'text' } as const;
const names = new Rowset<DocumentName>(NAME);
const documents = new Rowset<DocumentRow>({
  ...NAME,
  eventKey: 'uuid',
  receivedAt: 'timestamptz',
  position: 'bigint',
  status: 'text',
  outcome: 'text',
  sent: 'int',
});

const STORED = `audit.documents d where ${isSameDocument('d.id, d.mailbox, d.account', 'r.id, r.mailbox, r.account')}`;

/** The documents whose row is not what it should be. Where there should be none, `event_key` is null. */
const OUTDATED = prepared(`
  select r.id, r.mailbox, r.account, due.* from ${names.table}
  left join lateral (
    select e.key as event_key, e.accepted_at as received_at, e.position, d.status, d.outcome, d.sent
    from (${latestEventOf('r.id, r.mailbox, r.account')}) e cross join lateral (${DOCUMENT_STATUS}) d
    where not d.is_ordinary offset 0
  ) due on true
  left join lateral (select * from ${STORED} offset 0) stored on true
  where (due.event_key, due.received_at, due.status, due.outcome, due.sent)
    is distinct from (stored.event_key, stored.received_at, stored.status, stored.outcome, stored.sent)
  order by r.id collate "C", r.mailbox collate "C", r.account collate "C"`);

// A row that another writer has locked is left to that writer, so this statement waits for nobody.
const REMOVE = prepared(`
  delete from audit.documents where ctid = any (array(
    select locked.ctid from ${names.table} cross join lateral (select ctid from ${STORED} for update skip locked) locked
  )) returning 1`);

type Outdated = DocumentRow | (DocumentName & { eventKey: null });

function namesIn(rows: DocumentRef[]): DocumentName[] {
  const touched = new Map<string, DocumentName>();
  for (const { account, mailbox, document: id } of rows)
    if (id !== null) touched.set(`${account}\n${mailbox}\n${id}`, { id, mailbox, account });
  return [...touched.values()];
}

async function outdatedAmong(sql: Sql, wanted: DocumentName[]): Promise<Outdated[]> {
  return wanted.length === 0 ? [] : sql.query<Outdated>(OUTDATED, names.parameters(wanted));
}

/** The table's unique key. A log from an earlier version has the whole account in it, until `LogMover` has built the new one. */
async function uniqueKey(sql: Sql): Promise<string> {
  const built = await sql.query(
    `select from pg_index where indexrelid = to_regclass('audit.documents_by_name') and indisvalid`,
  );
  return `id, mailbox, ${built.length > 0 ? hashOfAccount('account') : 'account'}`;
}

/** Returns the documents whose rows it may have changed. */
async function correct(sql: Sql, outdated: Outdated[]): Promise<DocumentName[]> {
  const unusual = outdated.filter((row) => row.eventKey !== null);
  const ordinary = outdated.filter((row) => row.eventKey === null);
  if (unusual.length > 0)
    await documents.upsert(sql, 'audit.documents', unusual, { key: await uniqueKey(sql), when: 'true' });
  const removed = ordinary.length > 0 ? await sql.query(REMOVE, names.parameters(ordinary)) : [];
  return removed.length > 0 ? outdated : unusual;
}

/**
 * Corrects the rows of the documents that these rows belong to. It must come last in its transaction, and
 * `settleDocuments` must follow the commit.
 */
export async function refreshDocuments(transaction: Sql, rows: DocumentRef[]): Promise<void> {
  await correct(transaction, await outdatedAmong(transaction, namesIn(rows)));
}

/**
 * Corrects documents' rows until nothing changes. Two writers cannot see each other's work before they commit, so either
 * may store an outdated row. But each looks again after its last write, and the later one sees it all.
 */
export async function settleDocuments(pool: Sql, rows: DocumentRef[]): Promise<void> {
  for (let open = namesIn(rows); open.length > 0;)
    open = await correct(pool, await outdatedAmong(pool, open));
}
