import type { Page, RowsQuery } from '@hookyard/contracts';
import { Json, readJson } from '@hookyard/json';
import { badCursor, decodeCursor, encodeCursor, type Sql } from '@hookyard/store';
import { cellAt, rowOf, sortOrder } from '../rows/row.js';
import { type StoredRow, storedRows } from './stored-rows.js';

interface SortPosition {
  seq: number;
  value: Json | undefined;
}

const PAGE_BYTES = 16 * 2 ** 20;
/** Only this many characters of a cell are compared, so that the value fits in a cursor. */
const SORTED_LENGTH = 200;

function pageOf<Item extends StoredRow>(
  rows: Item[],
  limit: number,
  cursorOf: (last: Item) => unknown[],
): Page<Json> {
  let bytes = 0;
  const shown = rows
    .slice(0, limit)
    .filter(({ cells }, index) => (bytes += cells.length) <= PAGE_BYTES || index === 0);
  const last = rows.length > shown.length ? shown.at(-1) : undefined;
  return {
    items: shown.map(({ cells }) => Json.fromText(cells)),
    next: last ? encodeCursor(cursorOf(last)) : null,
  };
}

async function inOrderOfWriting(sql: Sql, table: number, query: RowsQuery): Promise<Page<Json>> {
  const [after] = query.cursor === undefined ? [] : (decodeCursor(query.cursor, ['bigint']) as number[]);
  let rows: StoredRow[] = [];
  let bytes = 0;
  for await (const page of storedRows(
    sql,
    table,
    { ...query, after },
    query.where === undefined ? query.limit + 1 : undefined,
  )) {
    rows = rows.concat(page);
    bytes = page.reduce((sum, { cells }) => sum + cells.length, bytes);
    if (rows.length > query.limit || (bytes > PAGE_BYTES && rows.length > 1)) break;
  }
  return pageOf(rows, query.limit, ({ seq }) => [seq]);
}

function sortValueOf(cells: string, column: string): Json | undefined {
  const cell = cellAt(rowOf(cells), column);
  if (!cell) return undefined;
  return Json.fromText(
    cell.bytes.length <= SORTED_LENGTH ? cell.text : JSON.stringify(cell.content.slice(0, SORTED_LENGTH)),
  );
}

function positionIn(cursor: string): SortPosition {
  const [value, seq] = decodeCursor(cursor, ['text', 'bigint']) as [string, number];
  try {
    return { seq, value: readJson(Buffer.from(value), SORTED_LENGTH) };
  } catch {
    throw badCursor();
  }
}

/** Reads the whole table and keeps only a page, because Postgres cannot compare these cells exactly. */
async function sorted(sql: Sql, table: number, query: RowsQuery, column: string): Promise<Page<Json>> {
  const order = (a: SortPosition, b: SortPosition): number =>
    sortOrder(a.value, b.value, query.direction) || a.seq - b.seq;
  const after = query.cursor === undefined ? undefined : positionIn(query.cursor);
  let best: (SortPosition & StoredRow)[] = [];
  for await (const page of storedRows(sql, table, query)) {
    const worst = best[query.limit];
    const placed = page.map((row) => ({ value: sortValueOf(row.cells, column), ...row }));
    const candidates = placed.filter(
      (row) => (!after || order(row, after) > 0) && (!worst || order(row, worst) < 0),
    );
    best = [...best, ...candidates].sort(order).slice(0, query.limit + 1);
  }
  return pageOf(best, query.limit, ({ value, seq }) => [value?.text ?? 'null', seq]);
}

export function pageOfRows(sql: Sql, table: number, query: RowsQuery): Promise<Page<Json>> {
  return query.sort === undefined
    ? inOrderOfWriting(sql, table, query)
    : sorted(sql, table, query, query.sort);
}
