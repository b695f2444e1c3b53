import type { OutgoingRecord } from '@hookyard/contracts';
import { Rowset, type Sql } from '@hookyard/store';
import type { FlowState } from '../flows/flow-state.js';
import type { Effects } from '../steps/run-steps.js';
import { writeTables } from '../tables/write-tables.js';

export interface Finished extends Effects {
  id: string;
  seq: number;
  turn: number;
  /** It has succeeded before. */
  isRerun: boolean;
}

/** Another process has completed the run, or its flow has been deleted. */
export class Overtaken extends Error {}

const runs = new Rowset<{ id: string; turn: number; error: string | null }>({
  id: 'text',
  turn: 'bigint',
  error: 'text',
});
const events = new Rowset<OutgoingRecord>({ topic: 'text', key: 'text', value: 'bytea' });

// The status is compared through an expression, so that the plan goes by id and never through the queue's index.
const COMPLETE = `
  update flows.runs q set status = case when r.error is null then 'succeeded' else 'failed' end,
    successes = successes + num_nulls(r.error), error = r.error, version = $4, finished_at = now()
  from ${runs.table} where q.id = r.id and q.turn = r.turn and q.status || '' = 'queued' returning 1`;

/** In one transaction: runs' completion, their rows and their events. So no run writes twice, or by halves. */
export async function complete(
  sql: Sql,
  { account, version }: FlowState,
  finished: Finished[],
): Promise<void> {
  const rows = finished.map(({ id, turn, error }) => ({ id, turn, error: error && JSON.stringify(error) }));
  const completed = await sql.query(COMPLETE, [...runs.parameters(rows), version]);
  if (completed.length < finished.length) throw new Overtaken();
  await writeTables(
    sql,
    account,
    finished.flatMap(({ writes, seq, isRerun }) => writes.map((write) => ({ hook: seq, isRerun, ...write }))),
  );
  await events.insert(
    sql,
    'flows.outbox',
    finished.flatMap((run) => run.events),
  );
}
