import type { Sql } from '@hookyard/store';

/**
 * Whether `LogMover` has yet to finish with a log that an earlier version wrote. Until it has, the sums, the entries'
 * types and `audit.documents` are incomplete, and readers work from the events and deliveries alone.
 */
export async function isMoving(sql: Sql): Promise<boolean> {
  return (await sql.query('select from audit.moves limit 1')).length > 0;
}
