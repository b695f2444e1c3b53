import { byKey, prepared, Rowset, type Sql } from '@hookyard/store';

/** What to write to a queue row when its lease ends. */
export interface Settlement {
  id: string;
  round: number;
  fencingToken: number;
  attemptNumber: number;
  failedAttempts: number;
  /** When the row is next due, or null if the delivery is finished. */
  dueAt: string | null;
  /** Set after a failed attempt: when the schedule has the next one, and until when the endpoint asked to be left alone. */
  scheduledAt: string | null;
  notBefore: string | null;
  /** If this is set, the finished delivery is kept under this key, to be resent once its endpoint is back. */
  recoveryKey: string | null;
}

const rows = new Rowset<Settlement>({
  id: 'text',
  round: 'int',
  fencingToken: 'int',
  attemptNumber: 'int',
  failedAttempts: 'int',
  dueAt: 'timestamptz',
  scheduledAt: 'timestamptz',
  notBefore: 'timestamptz',
  recoveryKey: 'text',
});
const LEASE_IS_CURRENT = `${byKey({ 'q.id': 's.id' })} and (q.round, q.step) = (s.round, s.fencing_token)`;

// `shared` also locks the bodies that gain no holder. The trigger that releases them would take those locks out of order.
const SETTLE = prepared(`
  with settled as (select * from ${rows.table}),
  finished as (
    delete from delivery.queue q using settled s where s.due_at is null and ${LEASE_IS_CURRENT}
    returning s.recovery_key, q.webhook, q.seq, q.request, q.body, q.body_digest, q.cancelled_by
  ),
  kept as (
    insert into delivery.exhausted (id, webhook, seq, request, body, body_digest)
    select distinct on (recovery_key) recovery_key, webhook, seq, request, body, body_digest from finished
    where recovery_key is not null and cancelled_by is null order by recovery_key, seq desc
    on conflict (id) do update set
      (seq, at, request, body, body_digest) = (excluded.seq, excluded.at, excluded.request, excluded.body, excluded.body_digest)
    returning body_digest
  ),
  shared as (
    update delivery.bodies b set holders = b.holders + gained.holders from (
      select body_digest, sum(holders) as holders
      from (select body_digest, 1 as holders from kept union all select body_digest, 0 from finished) rows
      where body_digest is not null group by 1 order by 1
    ) gained where ${byKey({ 'b.digest': 'gained.body_digest' })}
  ),
  waiting as (
    update delivery.queue q set due_at = s.due_at, owner = null, attempts = s.attempt_number, tries = s.failed_attempts,
      scheduled_at = coalesce(s.scheduled_at, q.scheduled_at), not_before = s.not_before,
      hurried = case when q.tries = 0 then 0 else q.hurried end
    from settled s where s.due_at is not null and ${LEASE_IS_CURRENT}
    returning q.webhook, q.cancelled_by
  )
  select distinct webhook from waiting where cancelled_by is not null`);

/** Deletes finished rows and reschedules the others. Returns the webhooks that had a row cancelled during its lease. */
export async function settle(sql: Sql, settlements: Settlement[]): Promise<string[]> {
  return (await sql.query<{ webhook: string }>(SETTLE, rows.parameters(settlements))).map(
    ({ webhook }) => webhook,
  );
}
