import type { Sql } from './sql.js';

const PAGES = 256;

/**
 * Conditions that together cover a table, each a couple of megabytes of it. Going through a table this way keeps every
 * statement short, and needs no index that the writes of every event would have to pay for.
 */
export async function* stretchesOf(sql: Sql, table: string): AsyncGenerator<string> {
  const [size] = await sql.query<{ pages: number }>(
    `select pg_relation_size($1::regclass) / current_setting('block_size')::int as pages`,
    [table],
  );
  for (let page = 0; page < (size?.pages ?? 0); page += PAGES)
    yield `ctid >= '(${page},0)' and ctid < '(${page + PAGES},0)'`;
}

/** Deletes the rows that meet a condition, and yields after each stretch. */
export async function* sweep(
  sql: Sql,
  table: string,
  condition: string,
  parameters: unknown[],
): AsyncGenerator<void> {
  for await (const stretch of stretchesOf(sql, table)) {
    await sql.query(`delete from ${table} where ${stretch} and ${condition}`, parameters);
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
 * A time some days before another. What tells a repeat must outlast the records that could come again, and Kafka keeps
 * a record for up to a day past its time.
 */
export function daysBefore(time: string, days: number): string {
  return new Date(Date.parse(time) - days * 86_400_000).toISOString();
}

/** Takes every step of such work, with no rest between. */
export async function exhaust(steps: AsyncIterator<void>, signal?: AbortSignal): Promise<void> {
  while (!(await steps.next()).done) signal?.throwIfAborted();
}
