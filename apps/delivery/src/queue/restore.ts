import {
  type Attempted,
  type Changed,
  deliveryAttempted,
  deliveryChanged,
  type IncomingRecord,
  topics,
} from '@hookyard/contracts';
import { readAgain, type RestoreTools } from '@hookyard/platform';
import { Rowset, type Sql } from '@hookyard/store';
import { markCancelled } from '../holding/misplaced.js';
import { readRequests } from './arrivals.js';
import { enqueue } from './enqueue.js';

/** Attempts go first, since a change says nothing of their count. */
const OUTCOMES = [topics.deliveryAttempted, topics.deliveryChanged];

const rounds = new Rowset<{ id: string; round: number; at: string }>({
  id: 'text',
  round: 'int',
  at: 'timestamptz',
});
const steps = new Rowset<{
  id: string;
  round: number;
  step: number;
  held: boolean;
  dueAt: string | null;
  attempts: number | null;
  tries: number | null;
}>({
  id: 'text',
  round: 'int',
  step: 'int',
  held: 'boolean',
  dueAt: 'timestamptz',
  attempts: 'int',
  tries: 'int',
});

const FINISH = `
  with finished as (select id, max(round) as round, max(at) as at from ${rounds.table} group by id),
  removed as (delete from delivery.queue q using finished f where q.id = f.id and q.round <= f.round)
  insert into delivery.seen as s (id, round, at) select id, round, at from finished
  on conflict (id) do update set round = excluded.round, at = excluded.at where excluded.round > s.round`;

// The log ranks what it hears by step, so a delivery that began its steps anew would keep its old status there.
const ADVANCE = `
  update delivery.queue q
  set step = r.step, held = r.held or q.cancelled_by is not null, due_at = coalesce(r.due_at, q.due_at), owner = null,
      attempts = greatest(q.attempts, r.attempts), tries = greatest(q.tries, r.tries)
  from (select distinct on (id, round) * from ${steps.table} order by id, round, step desc) r
  where (q.id, q.round) = (r.id, r.round) and q.step <= r.step`;

function outcomesIn(records: IncomingRecord[], finished: boolean): (Attempted | Changed)[] {
  return records
    .map(
      ({ topic, value }) =>
        (topic === topics.deliveryAttempted ? deliveryAttempted : deliveryChanged).decode(value).head,
    )
    .filter(({ status }) => ['succeeded', 'failed', 'cancelled'].includes(status) === finished);
}

async function finish(sql: Sql, records: IncomingRecord[]): Promise<void> {
  await sql.query(
    FINISH,
    rounds.parameters(
      outcomesIn(records, true).map(({ delivery: { id, round }, at }) => ({ id, round, at })),
    ),
  );
}

async function queue({ database, view }: RestoreTools, records: IncomingRecord[]): Promise<void> {
  const { arrivals, cancels } = readRequests(records, view);
  await enqueue(database, arrivals, Date.now());
  await markCancelled(database, cancels);
}

async function advance(sql: Sql, records: IncomingRecord[]): Promise<void> {
  const rows = outcomesIn(records, false).map((outcome) => {
    const { delivery, step, status, nextAttemptAt: dueAt, error } = outcome;
    const attempts = 'number' in outcome ? outcome.number : null;
    const tries = error === 'interrupted' ? null : attempts;
    return { id: delivery.id, round: delivery.round, step, held: status === 'held', dueAt, attempts, tries };
  });
  await sql.query(ADVANCE, steps.parameters(rows));
}

/** Brings the queue to where the topics say that it stood, so that nothing which has ended is sent again. */
export async function restore(tools: RestoreTools): Promise<string> {
  const { database, since } = tools;
  await readAgain(tools, { stage: 'Finished deliveries', topics: OUTCOMES, since }, (records) =>
    finish(database, records),
  );
  await readAgain(
    tools,
    { stage: 'Unfinished deliveries', topics: [topics.deliveryRequested], since },
    (records) => queue(tools, records),
  );
  await readAgain(tools, { stage: 'Their attempts', topics: OUTCOMES, since }, (records) =>
    advance(database, records),
  );
  const [queued] = await database.query<{ count: number }>('select count(*) from delivery.queue');
  return `Unfinished deliveries, which go on: ${queued?.count ?? 0}.`;
}
