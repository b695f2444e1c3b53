import { derive, type EventFacts } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { Rowset, type Sql } from '@hookyard/store';
import type { Claimed } from './claims.js';

const tasks = new Rowset<{ key: string; rows: number; at: string }>({
  key: 'uuid',
  rows: 'bigint',
  at: 'timestamptz',
});
const firstRows = new Rowset<{ key: string; firstRow: number | null }>({ key: 'uuid', firstRow: 'bigint' });

export function taskKeyOf({ account, mailbox, task }: EventFacts): string | null {
  return task && derive(account, mailbox, Json.fromText(task).find('id')?.content ?? null);
}

function countOf(rows: Json | undefined): number {
  let count = 0;
  for (const rest = rows?.elements(); rest?.next().done === false;) count++;
  return count;
}

/** Numbers the rows of each new task batch, in order, and keeps the first number with the batch's claim. */
export async function reserveRows(sql: Sql, claimed: Claimed[]): Promise<void> {
  const batches = claimed
    .filter(({ own, standing }) => own.type === 'task.data' && standing.place === own.place)
    .map((batch) => ({ task: taskKeyOf(batch.source.event) ?? '', ...batch }));
  const known = await sql.query<{ key: string; rows: number }>(
    'select key, rows from renderer.tasks where key = any ($1)',
    [batches.map(({ task }) => task)],
  );
  const counts = new Map(known.map(({ key, rows }) => [key, rows]));
  for (const { task, source, standing } of batches) {
    if (standing.firstRow !== null) continue;
    const before = counts.get(task) ?? 0;
    standing.firstRow = before + 1;
    counts.set(task, before + countOf(source.data));
  }
  await tasks.upsert(
    sql,
    'renderer.tasks',
    Array.from(counts, ([key, rows]) => ({ key, rows, at: new Date().toISOString() })),
    { key: 'key', when: 'true' },
  );
  await sql.query(
    `update renderer.claims c set first_row = r.first_row from ${firstRows.table} where c.key = r.key`,
    firstRows.parameters(batches.map(({ standing }) => standing)),
  );
}
