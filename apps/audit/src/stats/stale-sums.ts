import { pageRangesOf, prepared, Rowset, type Sql } from '@hookyard/store';
import { IS_COUNTED } from './attempts.js';
import { SUM_TABLES } from './sums.js';

/**
 * Whoever adds or removes an attempt adds a row to `audit.stale_sums` in the same transaction. The row says that an
 * account's sums of that minute are out of date, until `SumKeeper` has counted the minute again. Nobody adds to a stored
 * sum, so a repeated record cannot count twice, and writers have no row to wait for.
 */

interface Moment {
  account: string;
  at: string;
}

const moments = new Rowset<Moment>({ account: 'text', at: 'timestamptz' });

/** A statement that marks the minutes of some rows. `rows` is a `from` clause with the columns `account` and `time`. */
export function markingStale(time: string, rows: string): string {
  return `insert into audit.stale_sums (span, at, account) select distinct 'minute', date_trunc('minute', ${time}), account from ${rows}`;
}

const MARK = prepared(markingStale('at', moments.table));

export async function markStale(sql: Sql, attempts: Moment[]): Promise<void> {
  const minutes = new Map<string, Moment>();
  for (const attempt of attempts)
    minutes.set(attempt.at.slice(0, 'yyyy-mm-ddThh:mm'.length) + attempt.account, attempt);
  if (minutes.size > 0) await sql.query(MARK, moments.parameters([...minutes.values()]));
}

/** Marks every sum that is stored, and every sum that should be. Yields after each range of pages. */
export async function* markAllStale(sql: Sql): AsyncGenerator<void> {
  const statements: Record<string, (pages: string) => string> = {
    ...Object.fromEntries(
      SUM_TABLES.map((table) => [
        table,
        (pages: string) =>
          `insert into audit.stale_sums (span, at, account) select distinct span, at, account from ${table} where ${pages}`,
      ]),
    ),
    'audit.deliveries': (pages) =>
      markingStale('delivered_at', `audit.deliveries where ${pages} and delivered_at is not null`),
    'audit.entries': (pages) => markingStale('at', `audit.entries where ${pages} and ${IS_COUNTED}`),
  };
  for (const [table, statement] of Object.entries(statements)) {
    for await (const pages of pageRangesOf(sql, table)) {
      await sql.query(statement(pages));
      yield;
    }
  }
}
