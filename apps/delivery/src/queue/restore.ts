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
import { markCancelled } from '../holding/stale-rows.js';
import { findHandled } from '../repeats/sent.js';
import { trackFinishes } from '../tasks/finishes.js';
import { isResentData } from '../tasks/task-changes.js';
import { readRequests } from './arrivals.js';
import { enqueue } from './enqueue.js';
import { isOriginal } from './next-round.js';

/** A delivery that was requested shortly before a backup may have had no row yet, so the reading starts this much earlier. */
const BEFORE_BACKUP_MS = 60_000;

/** Attempts are read first. A change has no attempt number, and its later step would make `ADVANCE` skip them. */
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
  attemptNumber: number | null;
  failedAttempts: number | null;
  batch: string | null;
}>({
  id: 'text',
  round: 'int',
  step: 'int',
  held: 'boolean',
  dueAt: 'timestamptz',
  attemptNumber: 'int',
  failedAttempts: 'int',
  batch: 'text',
});

const REMOVE_FINISHED = `
  with finished as (select id, max(round) as round, max(at) as at from ${rounds.table} group by id),
  removed as (delete from delivery.queue q using finished f where q.id = f.id and q.round <= f.round)
  insert into delivery.seen as s (id, round, at) select id, round, at from finished
  on conflict (id) do update set round = excluded.round, at = excluded.at where excluded.round > s.round`;

// The log shows the status of a delivery's highest step, so a restored row must go on from the step that it had
// reached.
const ADVANCE = `
  update delivery.queue q
  set step = r.step, held = r.held or q.cancelled_by is not null, due_at = coalesce(r.due_at, q.due_at), owner = null,
      scheduled_at = coalesce(r.due_at, q.scheduled_at),
      batch = coalesce(r.batch, q.batch), attempts = greatest(q.attempts, r.attempt_number), tries = greatest(q.tries, r.failed_attempts)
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

async function removeFinished(sql: Sql, records: IncomingRecord[]): Promise<void> {
  await sql.query(
    REMOVE_FINISHED,
    rounds.parameters(
      outcomesIn(records, true).map(({ delivery: { id, round }, at }) => ({ id, round, at })),
    ),
  );
}

async function queue({ database, view }: RestoreTools, records: IncomingRecord[]): Promise<void> {
  const { arrivals, cancels } = readRequests(records, view);
  const firsts = arrivals.filter(isOriginal).map(({ delivery }) => delivery);
  const handled = await findHandled(database, firsts);
  const unhandled = arrivals.filter((arrival) => !isOriginal(arrival) || !handled.has(arrival.delivery.id));
  const queued = await enqueue(database, unhandled, Date.now());
  // A finish is remembered even if it was delivered. Resent data that was delivered has been followed by its finish.
  const tracked = arrivals.filter((arrival) => queued.has(arrival.delivery.id) || !isResentData(arrival));
  await trackFinishes(database, tracked, Date.now());
  await markCancelled(database, cancels);
}

async function advance(sql: Sql, records: IncomingRecord[]): Promise<void> {
  const rows = outcomesIn(records, false).map((outcome) => {
    const { delivery, step, status, nextAttemptAt: dueAt, error } = outcome;
    const attemptNumber = 'number' in outcome ? outcome.number : null;
    const failedAttempts =
      error === 'interrupted' || !('number' in outcome) ? null : (outcome.tries ?? attemptNumber);
    return {
      id: delivery.id,
      round: delivery.round,
      step,
      held: status === 'held',
      dueAt,
      attemptNumber,
      failedAttempts,
      batch: ('batch' in outcome ? outcome.batch?.id : undefined) ?? null,
    };
  });
  await sql.query(ADVANCE, steps.parameters(rows));
}

/** Brings a restored queue up to date from the topics, so that no finished delivery is sent again. */
export async function restore(tools: RestoreTools): Promise<string> {
  const { database } = tools;
  const since = tools.since - BEFORE_BACKUP_MS;
  await readAgain(tools, { stage: 'Finished deliveries', topics: OUTCOMES, since }, (records) =>
    removeFinished(database, records),
  );
  await readAgain(
    tools,
    { stage: 'Unfinished deliveries', topics: [topics.deliveryRequested], since },
    async (records) => {
      for await (const part of tools.bus.payloads.attach(records, topics.deliveryRequested))
        await queue(tools, part);
    },
  );
  await readAgain(tools, { stage: 'Their attempts', topics: OUTCOMES, since }, (records) =>
    advance(database, records),
  );
  const [queued] = await database.query<{ count: number }>('select count(*) from delivery.queue');
  return `Unfinished deliveries, which go on: ${queued?.count ?? 0}.`;
}
