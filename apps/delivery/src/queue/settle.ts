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
}

const rows = new Rowset<Settlement>({
  id: 'text',
  round: 'int',
  step: 'int',
  attempts: 'int',
  tries: 'int',
  dueAt: 'timestamptz',
});
const STILL_OURS = '(q.id, q.round, q.step) = (s.id, s.round, s.step)';

const SETTLE = `
  with settled as (select * from ${rows.table}),
  finished as (delete from delivery.queue q using settled s where s.due_at is null and ${STILL_OURS})
  update delivery.queue q set due_at = s.due_at, owner = null, attempts = s.attempts, tries = s.tries
  from settled s where s.due_at is not null and ${STILL_OURS}`;

export async function settle(sql: Sql, settlements: Settlement[]): Promise<void> {
  await sql.query(SETTLE, rows.parameters(settlements));
}
