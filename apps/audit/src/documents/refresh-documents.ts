import { type DocumentStatus, topics } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';
import { documentStatus, type Progress } from './document-status.js';

interface Name {
  id: string;
  mailbox: string;
  account: string;
}

interface DocumentRow extends Name {
  eventKey: string;
  receivedAt: string;
  position: number;
  status: DocumentStatus;
  sent: number;
}

const nameColumns = { id: 'text', mailbox: 'text', account: 'text' } as const;
const names = new Rowset<Name>(nameColumns);
const documents = new Rowset<DocumentRow>({
  ...nameColumns,
  eventKey: 'uuid',
  receivedAt: 'timestamptz',
  position: 'bigint',
  status: 'text',
  sent: 'int',
});

// Times inside the JSON are written in one zone and width, so that they compare as text.
const sortable = (time: string): string => `to_char(${time} at time zone 'utc', 'YYYYMMDDHH24MISSMS')`;

const LATEST_EVENTS = `
  select r.id, r.mailbox, r.account, e.key as event_key, e.type, e.accepted_at as received_at, e.position, (
    select json_agg(json_build_object(
      'webhook', webhook, 'row', row, 'status', status, 'createdAt', ${sortable('created_at')}, 'changedAt', ${sortable('changed_at')}))
    from audit.deliveries where event_key = e.key
  ) as deliveries
  from ${names.table} cross join lateral (
    select key, type, accepted_at, position from audit.events
    where (document, mailbox, account) = (r.id, r.mailbox, r.account)
    order by standing desc, occurred_at desc, type = '${topics.documentProcessed}' desc, accepted_at desc, position desc, key
    limit 1
  ) e`;

export interface About {
  account: string;
  mailbox: string;
  document: string | null;
}

function namesIn(rows: About[]): Name[] {
  const touched = new Map<string, Name>();
  for (const { account, mailbox, document: id } of rows)
    if (id !== null) touched.set(`${account}\n${mailbox}\n${id}`, { id, mailbox, account });
  return [...touched.values()];
}

/** For documents that have lost events. Those that have none left are gone. */
export async function remakeDocuments(sql: Sql, rows: About[]): Promise<void> {
  await sql.query(
    `delete from audit.documents d using ${names.table} where (d.id, d.mailbox, d.account) = (r.id, r.mailbox, r.account)`,
    names.parameters(namesIn(rows)),
  );
  await refreshDocuments(sql, rows);
}

/** Works out again, from the stored events and deliveries alone, each document that these rows are about. */
export async function refreshDocuments(sql: Sql, rows: About[]): Promise<void> {
  const touched = namesIn(rows);
  if (touched.length === 0) return;
  type Latest = Omit<DocumentRow, 'status' | 'sent'> & { type: string; deliveries: Progress[] | null };
  const latest = await sql.query<Latest>(LATEST_EVENTS, names.parameters(touched));
  const refreshed = latest.map(({ type, deliveries, ...document }) => ({
    status: documentStatus(type, deliveries ?? []),
    ...document,
    sent: deliveries?.filter(({ status }) => status === 'succeeded').length ?? 0,
  }));
  await documents.upsert(sql, 'audit.documents', refreshed, {
    key: 'id, mailbox, account',
    when: '(excluded.event_key, excluded.status, excluded.sent) <> (stored.event_key, stored.status, stored.sent)',
  });
}
