import type { DeliveryFacts, DeliveryRequest, WebhookState } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';
import { openMailboxes } from './gate.js';

export interface Misplaced {
  delivery: DeliveryFacts;
  step: number;
  tries: number;
}

export interface Move {
  id: string;
  round: number;
  step: number;
  target: 'send' | 'hold' | 'cancel';
}

/** Some of a webhook's waiting rows that are held and should not be, or the reverse, or that should be gone. */
export async function findMisplaced(
  sql: Sql,
  id: string,
  webhook: WebhookState | undefined,
  limit: number,
): Promise<Misplaced[]> {
  const select = 'select request, step, tries from delivery.queue where webhook = $1 and owner is null';
  const rows = await sql.query<{ request: string; step: number; tries: number }>(
    `(${select} and not held and mailbox <> all ($2)) union all (${select} and held and ($3 or mailbox = any ($2))) limit ${limit}`,
    [id, openMailboxes(webhook), webhook === undefined],
  );
  return rows.map(({ request, ...row }) => ({
    ...row,
    delivery: (JSON.parse(request) as DeliveryRequest).delivery,
  }));
}

const moves = new Rowset<Move>({ id: 'text', round: 'int', step: 'int', target: 'text' });
const UNTOUCHED = '(q.id, q.round, q.step) = (m.id, m.round, m.step)';

/** Released rows are all due at the start of time, so they go out first, and oldest first. */
export async function move(sql: Sql, rows: Move[]): Promise<void> {
  await sql.query(
    `with moves as (select * from ${moves.table}),
     cancelled as (delete from delivery.queue q using moves m where m.target = 'cancel' and ${UNTOUCHED})
     update delivery.queue q set held = m.target = 'hold', due_at = 'epoch', step = q.step + 1
     from moves m where m.target <> 'cancel' and ${UNTOUCHED}`,
    moves.parameters(rows),
  );
}
