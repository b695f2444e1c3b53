import type { Sql } from './sql.js';

const PAGES = 256;

/**
 * Yields conditions on `ctid` that together cover a table, each for 2 MiB of its pages. Going through a table this way
 * keeps every statement short, and needs no index, which would slow down every insert.
 */
export async function* pageRangesOf(sql: Sql, table: string): AsyncGenerator<string> {
  const [size] = await sql.query<{ pages: number }>(
    `select pg_relation_size($1::regclass) / current_setting('block_size')::int as pages`,
    [table],
  );
  for (let page = 0; page < (size?.pages ?? 0); page += PAGES)
    yield `ctid >= '(${page},0)' and ctid < '(${page + PAGES},0)'`;
}

/** Deletes the rows that meet a condition, and yields after each range of pages. */
export async function* sweep(
  sql: Sql,
  table: string,
  condition: string,
  parameters: unknown[],
): AsyncGenerator<void> {
  for await (const range of pageRangesOf(sql, table)) {
    await sql.query(`delete from ${table} where ${range} and ${condition}`, parameters);
    yield;
  }
}

/** Deletes the rows that an index finds, a thousand at a time, and yields after each thousand. */
export async function* drain(
  sql: Sql,
  table: string,
  condition: string,
  parameters: unknown[],
): AsyncGenerator<void> {
  const text = `delete from ${table} where ctid = any (array(select ctid from ${table} where ${condition} limit 1000)) returning 1`;
  while ((await sql.query(text, parameters)).length > 0) yield;
}

/**
 * Returns the time some days before another. Rows that detect repeated records are kept that much longer than the
 * retention time, because Kafka can keep a record, and deliver it again, for up to a day past that time.
 */
export function daysBefore(time: string, days: number): string {
  return new Date(Date.parse(time) - days * 86_400_000).toISOString();
}

/** Runs a generator such as `sweep` or `drain` to its end, without pausing between its steps. */
export async function exhaust(steps: AsyncIterator<void>, signal?: AbortSignal): Promise<void> {
  while (!(await steps.next()).done) signal?.throwIfAborted();
}
