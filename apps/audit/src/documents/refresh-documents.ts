import { topics } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';
import { DOCUMENT_STATUS } from './document-status.js';

interface DocumentName {
  id: string;
  mailbox: string;
  account: string;
}

const names = new Rowset<DocumentName>({ id: 'text', mailbox: 'text', account: 'text' });

// The index gives each document's latest events without sorting. Ties are then broken in one sort for the whole batch.
const REFRESH = `
  insert into audit.documents as stored (id, mailbox, account, event_key, received_at, position, status, outcome, sent)
  select e.id, e.mailbox, e.account, e.key, e.accepted_at, e.position, d.status, d.outcome, d.sent from (
    select distinct on (n) * from ${names.table} cross join lateral (
      select key, type, standing, accepted_at, position from audit.events
      where (document, mailbox, account) = (r.id, r.mailbox, r.account)
      order by standing desc, occurred_at desc fetch first row with ties
    ) latest order by n, type = '${topics.documentProcessed}' desc, accepted_at desc, position desc, key
  ) e cross join lateral (${DOCUMENT_STATUS}) d
  on conflict (id, mailbox, account) do update set (event_key, received_at, position, status, outcome, sent) =
    (excluded.event_key, excluded.received_at, excluded.position, excluded.status, excluded.outcome, excluded.sent)
  where (excluded.event_key, excluded.status, excluded.outcome, excluded.sent) <> (stored.event_key, stored.status, stored.outcome, stored.sent)`;

/** Any row of the log that may belong to a document. */
export interface DocumentRef {
  account: string;
  mailbox: string;
  document: string | null;
}

function namesIn(rows: DocumentRef[]): DocumentName[] {
  const touched = new Map<string, DocumentName>();
  for (const { account, mailbox, document: id } of rows)
    if (id !== null) touched.set(`${account}\n${mailbox}\n${id}`, { id, mailbox, account });
  return [...touched.values()];
}

/** Refreshes documents from which events were removed. A document with no event left is deleted. */
export async function recreateDocuments(sql: Sql, rows: DocumentRef[]): Promise<void> {
  await sql.query(
    `delete from audit.documents d using ${names.table} where (d.id, d.mailbox, d.account) = (r.id, r.mailbox, r.account)`,
    names.parameters(namesIn(rows)),
  );
  await refreshDocuments(sql, rows);
}

/** Recomputes, from the stored events and deliveries alone, each document that these rows belong to. */
export async function refreshDocuments(sql: Sql, rows: DocumentRef[]): Promise<void> {
  const touched = namesIn(rows);
  if (touched.length > 0) await sql.query(REFRESH, names.parameters(touched));
}
