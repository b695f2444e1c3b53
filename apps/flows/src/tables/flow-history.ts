import type { Step, StepOf } from '@hookyard/contracts';
import { prepared, type Sql } from '@hookyard/store';
import { versionEntity } from '../entities.js';

/** The `table` steps of every version that a flow has had. */
export async function tableStepsOf(sql: Sql, flow: string): Promise<StepOf<'table'>[]> {
  const versions = await sql.withRepository(versionEntity, (repository) => repository.findBy({ flow }));
  return versions.flatMap(({ steps }) => JSON.parse(steps) as Step[]).filter((step) => step.type === 'table');
}

const HOOKS_OF_FLOW = prepared(`
  select s.seq from unnest($2::bigint[]) as h (seq) cross join lateral (
    select seq from flows.runs where flow = $1 and seq = h.seq and turn > $3 limit 1
  ) s`);

/** Those of these hooks that the flow still has. `queuedAfter` narrows them to the ones behind that place in its queue. */
export async function hooksOfFlow(
  sql: Sql,
  flow: string,
  hooks: number[],
  queuedAfter = 0,
): Promise<Set<number>> {
  if (hooks.length === 0) return new Set();
  const found = await sql.query<{ seq: number }>(HOOKS_OF_FLOW, [flow, [...new Set(hooks)], queuedAfter]);
  return new Set(found.map(({ seq }) => seq));
}
