import { Rowset, type Sql } from '@hookyard/store';

/** What to write to a queue row when its lease ends. */
export interface Settlement {
  id: string;
  round: number;
  fencingToken: number;
  attemptNumber: number;
  failedAttempts: number;
  /** When the row is next due, or null if the delivery is finished. */
  dueAt: string | null;
  /** Whether the delivery used up its retries and is to be resent once its endpoint is back. */
  recoverable: boolean;
}

const rows = new Rowset<Settlement>({
  id: 'text',
  round: 'int',
  fencingToken: 'int',
  attemptNumber: 'int',
  failedAttempts: 'int',
  dueAt: 'timestamptz',
  recoverable: 'boolean',
});
const LEASE_IS_CURRENT = '(q.id, q.round, q.step) = (s.id, s.round, s.fencing_token)';

const SETTLE = `
  with settled as (select * from ${rows.table}),
  finished as (
    delete from delivery.queue q using settled s where s.due_at is null and ${LEASE_IS_CURRENT}
    returning q.id, q.webhook, q.seq, q.request, q.body, s.recoverable and q.cancelled_by is null as recoverable
  ),
  kept as (
    insert into delivery.exhausted (id, webhook, seq, request, body) select id, webhook, seq, request, body from finished where recoverable
    on conflict (id) do update set (seq, at, request, body) = (excluded.seq, excluded.at, excluded.request, excluded.body)
  ),
  waiting as (
    update delivery.queue q set due_at = s.due_at, owner = null, attempts = s.attempt_number, tries = s.failed_attempts
    from settled s where s.due_at is not null and ${LEASE_IS_CURRENT}
    returning q.webhook, q.cancelled_by
  )
  select distinct webhook from waiting where cancelled_by is not null`;

/** Deletes finished rows and reschedules the others. Returns the webhooks that had a row cancelled during its lease. */
export async function settle(sql: Sql, settlements: Settlement[]): Promise<string[]> {
  return (await sql.query<{ webhook: string }>(SETTLE, rows.parameters(settlements))).map(
    ({ webhook }) => webhook,
  );
}
