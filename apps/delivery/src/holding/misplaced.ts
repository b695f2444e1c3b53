import type { DeliveryFacts, DeliveryRequest, WebhookState } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';
import { iso } from '../queue/job.js';
import { surveyBacklogs } from '../queue/survey.js';
import { isMisplaced } from './gate.js';

export interface Misplaced {
  delivery: DeliveryFacts;
  step: number;
  tries: number;
  cancelledBy: string | null;
}

export interface Move {
  id: string;
  round: number;
  step: number;
  target: 'send' | 'hold' | 'cancel';
}

const cancels = new Rowset<{ id: string; round: number; actor: string }>({
  id: 'text',
  round: 'int',
  actor: 'text',
});

/** Marked rows are held, so that they are not leased again. One that is in flight is cancelled if it needs a retry. */
export async function markCancelled(sql: Sql, requests: DeliveryRequest[]): Promise<void> {
  await sql.query(
    `update delivery.queue q set held = true, cancelled_by = r.actor from ${cancels.table} where q.id = r.id and q.round <= r.round`,
    cancels.parameters(
      requests.map(({ delivery: { id, round }, cancelledBy = '' }) => ({ id, round, actor: cancelledBy })),
    ),
  );
}

/** Some of a webhook's waiting rows that are held and should not be, or the reverse, or that should be gone. */
export async function findMisplaced(
  sql: Sql,
  id: string,
  webhook: WebhookState | undefined,
  limit: number,
): Promise<Misplaced[]> {
  const wrong = (await surveyBacklogs(sql, id)).filter(({ mailbox, held }) =>
    isMisplaced(webhook, mailbox, held),
  );
  const mailboxesOf = (held: boolean): string[] =>
    wrong.filter((backlog) => backlog.held === held).map(({ mailbox }) => mailbox);
  const select = 'select request, step, tries, cancelled_by from delivery.queue where webhook = $1';
  const waiting = `${select} and owner is null and cancelled_by is null`;
  const rows = await sql.query<Omit<Misplaced, 'delivery'> & { request: string }>(
    `(${select} and cancelled_by is not null and (owner is null or due_at <= $4))
     union all (${waiting} and not held and mailbox = any ($2))
     union all (${waiting} and held and mailbox = any ($3))
     limit ${limit}`,
    [id, mailboxesOf(false), mailboxesOf(true), iso(Date.now())],
  );
  return rows.map(({ request, ...row }) => ({
    delivery: (JSON.parse(request) as DeliveryRequest).delivery,
    ...row,
  }));
}

const moves = new Rowset<Move>({ id: 'text', round: 'int', step: 'int', target: 'text' });
const UNTOUCHED = '(q.id, q.round, q.step) = (m.id, m.round, m.step)';

/** Released rows are all due at the start of time, so they go out first, and oldest first. */
export async function move(sql: Sql, rows: Move[]): Promise<void> {
  await sql.query(
    `with moves as (select * from ${moves.table}),
     cancelled as (delete from delivery.queue q using moves m where m.target = 'cancel' and ${UNTOUCHED})
     update delivery.queue q set held = m.target = 'hold' or q.cancelled_by is not null, due_at = 'epoch', step = q.step + 1
     from moves m where m.target <> 'cancel' and ${UNTOUCHED}`,
    moves.parameters(rows),
  );
}
