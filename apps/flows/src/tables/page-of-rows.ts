import { derive, type Page, Problem, type RowsQuery } from '@hookyard/contracts';
import { Json, readJson } from '@hookyard/json';
import { badCursor, decodeCursor, encodeCursor, type Pool } from '@hookyard/store';
import { takeTurns } from '@hookyard/turns';
import type { TableRecord } from '../entities.js';
import type { SortPosition } from '../indexes/indexed-rows.js';
import { cellAt } from '../rows/cell-at.js';
import { rowOf } from '../rows/row.js';
import { sortKeyOf } from '../rows/sort-key.js';
import type { StoredRow } from './stored-rows.js';
import { TableReader } from './table-reader.js';

const PAGE_BYTES = 16 * 2 ** 20;
/** A cursor holds the last row's sort value if it is this short, and otherwise `#` and its hash. */
const MAX_CURSOR_VALUE_BYTES = 200;

/** Fills a page. `last` is its last row, if more follow. */
async function fill(
  pages: AsyncIterable<StoredRow[]>,
  limit: number,
): Promise<{ items: Json[]; last?: StoredRow }> {
  const items: Json[] = [];
  let [bytes, last]: [number, StoredRow | undefined] = [0, undefined];
  for await (const page of pages) {
    for (const row of page) {
      bytes += row.cells.length;
      if (items.length === limit || (last && bytes > PAGE_BYTES)) return { items, last };
      items.push(Json.fromText(row.cells));
      last = row;
    }
  }
  return { items };
}

function sortValueOf(
  { account }: TableRecord,
  { cells }: StoredRow,
  column: string,
): Promise<Json | undefined> {
  return takeTurns(account, cellAt(rowOf(cells), column));
}

function cursorTextOf(value: Json | undefined): string {
  if (!value) return 'null';
  return value.bytes.length <= MAX_CURSOR_VALUE_BYTES ? value.text : `#${derive(value.text)}`;
}

async function positionIn(
  pool: Pool,
  table: TableRecord,
  column: string,
  cursor: string,
): Promise<SortPosition> {
  const [text, seq] = decodeCursor(cursor, ['text', 'bigint']) as [string, number];
  if (!text.startsWith('#')) {
    try {
      return { seq, key: sortKeyOf(readJson(Buffer.from(text), MAX_CURSOR_VALUE_BYTES)) };
    } catch {
      throw badCursor();
    }
  }
  const [last] = await pool.query<StoredRow>(
    'select seq, cells from flows.rows where owner = $1 and seq = $2',
    [table.seq, seq],
  );
  const value = last && (await sortValueOf(table, last, column));
  if (cursorTextOf(value) === text) return { seq, key: sortKeyOf(value) };
  throw Problem.field(
    '/cursor',
    'The last row of the previous page has changed. Start again from the first page.',
  );
}

export async function pageOfRows(
  pool: Pool,
  table: TableRecord,
  query: RowsQuery,
  signal: AbortSignal,
): Promise<Page<Json>> {
  const { sort, cursor, limit } = query;
  if (sort === undefined) {
    const [after] = cursor === undefined ? [] : (decodeCursor(cursor, ['bigint']) as number[]);
    const reader = new TableReader(pool, table, { ...query, after }, signal);
    const { items, last } = await fill(reader.inOrderOfWriting(limit + 1), limit);
    return { items, next: last ? encodeCursor([last.seq]) : null };
  }
  const after = cursor === undefined ? undefined : await positionIn(pool, table, sort, cursor);
  const { items, last } = await fill(
    new TableReader(pool, table, query, signal).sorted(sort, after, limit + 1),
    limit,
  );
  return {
    items,
    next: last ? encodeCursor([cursorTextOf(await sortValueOf(table, last, sort)), last.seq]) : null,
  };
}
