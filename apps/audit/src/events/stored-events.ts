import type { EventFacts } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';

export interface StoredEvent {
  event: EventFacts;
  data: Buffer | null;
}

export async function loadEvent(sql: Sql, key: string): Promise<StoredEvent | undefined> {
  const [row] = await sql.query<EventFacts & { data: Buffer | null }>(
    `select key, account, mailbox, type, id, document, occurred_at, accepted_at, position, data from audit.events where key = $1`,
    [key],
  );
  if (!row) return undefined;
  const { data, ...event } = row;
  return { event, data };
}
