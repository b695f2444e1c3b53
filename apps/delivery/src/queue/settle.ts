import { Rowset, type Sql } from '@hookyard/store';

/** How a lease ends. */
export interface Settlement {
  id: string;
  round: number;
  step: number;
  attempts: number;
  tries: number;
  /** Null if the delivery is finished. */
  dueAt: string | null;
  /** It ran out of tries, and is to be resent once its endpoint is back. */
  recoverable: boolean;
}

const rows = new Rowset<Settlement>({
  id: 'text',
  round: 'int',
  step: 'int',
  attempts: 'int',
  tries: 'int',
  dueAt: 'timestamptz',
  recoverable: 'boolean',
});
const STILL_OURS = '(q.id, q.round, q.step) = (s.id, s.round, s.step)';

const SETTLE = `
  with settled as (select * from ${rows.table}),
  finished as (
    delete from delivery.queue q using settled s where s.due_at is null and ${STILL_OURS}
    returning q.id, q.webhook, q.seq, q.request, q.body, s.recoverable and q.cancelled_by is null as recoverable
  ),
  kept as (
    insert into delivery.exhausted (id, webhook, seq, request, body) select id, webhook, seq, request, body from finished where recoverable
    on conflict (id) do update set (seq, at, request, body) = (excluded.seq, excluded.at, excluded.request, excluded.body)
  ),
  waiting as (
    update delivery.queue q set due_at = s.due_at, owner = null, attempts = s.attempts, tries = s.tries
    from settled s where s.due_at is not null and ${STILL_OURS}
    returning q.webhook, q.cancelled_by
  )
  select distinct webhook from waiting where cancelled_by is not null`;

/** Returns the webhooks that had one of these rows cancelled while it was leased. */
export async function settle(sql: Sql, settlements: Settlement[]): Promise<string[]> {
  return (await sql.query<{ webhook: string }>(SETTLE, rows.parameters(settlements))).map(
    ({ webhook }) => webhook,
  );
}
