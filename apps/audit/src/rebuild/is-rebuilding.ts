import { Problem } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';

/** Whether a rebuild is under way, or was cut short. The log then has holes. */
export async function isRebuilding(sql: Sql): Promise<boolean> {
  return (await sql.query('select from audit.rebuilds limit 1')).length > 0;
}

/** For a call that acts on what the log says. Through a hole it would send an outdated event, or repeat a used round. */
export async function refuseDuringRebuild(sql: Sql): Promise<void> {
  if (!(await isRebuilding(sql))) return;
  throw new Problem(
    503,
    'unavailable',
    'The log is being rebuilt. Try again once `hookyard rebuild audit` has ended.',
  );
}
