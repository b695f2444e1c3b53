import type { Sql } from '@hookyard/store';

/**
 * Postgres plans by what a table held when it was last analysed, and a new or rebuilt log fills up long before the next
 * time. These settings last for one transaction, and leave Postgres no way to read a table whole.
 */
export const INDEXES_ONLY = `set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true)`;

export async function useIndexesOnly(transaction: Sql): Promise<void> {
  await transaction.query(`select ${INDEXES_ONLY}`);
}

/** For reading a page of a list. Postgres must then go down an index in the list's order, and cannot sort all that matches. */
export async function inIndexOrder<Result>(transaction: Sql, read: () => Promise<Result>): Promise<Result> {
  await transaction.query(`select ${INDEXES_ONLY}, set_config('enable_sort', 'off', true)`);
  const result = await read();
  await transaction.query(`select set_config('enable_sort', 'on', true)`);
  return result;
}

/**
 * A subquery of the deliveries of the events whose key passes a test, such as `= e.key`. `offset 0` hides from Postgres
 * the conditions and the order of the query around it, for which it might otherwise choose another index.
 */
export function deliveriesOfEvents(keyTest: string): string {
  return `(select * from audit.deliveries where event_key ${keyTest} offset 0) deliveries`;
}
