// Postgres plans by what a table held when it was last analysed. A queue is nearly always empty then, so every way to
// read it looks equally cheap, and Postgres may go through all of it for each row of a batch once an outage has filled
// it. A prepared statement is therefore written so that it has one possible plan, whatever the statistics say.
import { createHash } from 'node:crypto';

export interface Prepared {
  readonly name: string;
  readonly text: string;
}

/** The settings under which prepared statements run. Postgres uses a method that is off only where there is no other. */
const PLANNER = {
  enable_seqscan: 'off',
  enable_bitmapscan: 'off',
  enable_sort: 'off',
  enable_incremental_sort: 'off',
  plan_cache_mode: 'force_generic_plan',
};

export const SET_PLANNER = Object.entries(PLANNER)
  .map(([name, value]) => `set ${name} = ${value}`)
  .join('; ');
export const RESET_PLANNER = Object.keys(PLANNER)
  .map((name) => `reset ${name}`)
  .join('; ');

/**
 * Marks a statement that each connection parses and plans once, without its values, and to read tables only through
 * indexes. The text must leave one index to choose for each table:
 *
 * - Where several indexes fit the conditions, `order by` the columns of the right one.
 * - Join a batch to a table with `byKey`, or with a lateral subquery that has an `order by`.
 * - Wrap a condition that would suit a wrong index in `unindexed`.
 *
 * A connection keeps every text that it has run, so a text must not hold values.
 */
export function prepared(text: string): Prepared {
  return { name: createHash('sha256').update(text).digest('hex').slice(0, 32), text };
}

/**
 * SQL that equates the columns of an index with values from another relation, as in `byKey({ 'q.id': 'r.id' })`. With
 * `=`, Postgres could also read the whole index and merge or hash it. With this it can only look up each key.
 */
export function byKey(key: Record<string, string>): string {
  return Object.entries(key)
    .map(([column, value], index) =>
      // Before version 17, Postgres may leave an array out of the index's conditions unless it is on the first column.
      index === 0 ? `${column} = any (array[${value}])` : exactly(column, value),
    )
    .join(' and ');
}

/**
 * SQL that equates a column with a value, for use with `order by` that column. Postgres drops a column from the order
 * if it is compared with `=`, and the order then no longer tells one index from another.
 */
export function exactly(column: string, value: string): string {
  return `${column} between ${value} and ${value}`;
}

/** SQL for a condition that only filters rows, and that Postgres cannot use to choose an index. */
export function unindexed(condition: string): string {
  return `coalesce(${condition}, false)`;
}
