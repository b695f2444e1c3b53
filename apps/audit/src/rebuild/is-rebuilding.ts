import type { Sql } from '@hookyard/store';

/** Whether a rebuild is under way, or was cut short. The log then has holes. */
export async function isRebuilding(sql: Sql): Promise<boolean> {
  return (await sql.query('select from audit.rebuilds limit 1')).length > 0;
}
