import { derive, type Page, Problem, type RowsQuery } from '@hookyard/contracts';
import { Json, readJson } from '@hookyard/json';
import { badCursor, decodeCursor, encodeCursor, type Sql } from '@hookyard/store';
import { cellAt, rowOf, sortOrder } from '../rows/row.js';
import { type StoredRow, storedRows } from './stored-rows.js';

interface SortPosition {
  seq: number;
  value: Json | undefined;
}

const PAGE_BYTES = 16 * 2 ** 20;
/** A cursor holds the last row's sort value if it is this short, and otherwise `#` and its hash. */
const MAX_CURSOR_VALUE_BYTES = 200;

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
  return cellAt(rowOf(cells), column);
}

function cursorTextOf(value: Json | undefined): string {
  if (!value) return 'null';
  return value.bytes.length <= MAX_CURSOR_VALUE_BYTES ? value.text : `#${derive(value.text)}`;
}

async function positionIn(sql: Sql, table: number, column: string, cursor: string): Promise<SortPosition> {
  const [text, seq] = decodeCursor(cursor, ['text', 'bigint']) as [string, number];
  if (!text.startsWith('#')) {
    try {
      return { seq, value: readJson(Buffer.from(text), MAX_CURSOR_VALUE_BYTES) };
    } catch {
      throw badCursor();
    }
  }
  const [last] = await sql.query<StoredRow>(
    'select seq, cells from flows.rows where owner = $1 and seq = $2',
    [table, seq],
  );
  const value = last && sortValueOf(last.cells, column);
  if (cursorTextOf(value) === text) return { seq, value };
  throw Problem.field(
    '/cursor',
    'The last row of the previous page has changed. Start again from the first page.',
  );
}

/** Reads the whole table and keeps only a page, because Postgres cannot compare these cells exactly. */
async function sorted(sql: Sql, table: number, query: RowsQuery, column: string): Promise<Page<Json>> {
  const order = (a: SortPosition, b: SortPosition): number =>
    sortOrder(a.value, b.value, query.direction) || a.seq - b.seq;
  const after = query.cursor === undefined ? undefined : await positionIn(sql, table, column, query.cursor);
  let best: (SortPosition & StoredRow)[] = [];
  for await (const page of storedRows(sql, table, query)) {
    const worst = best[query.limit];
    const placed = page.map((row) => ({ value: sortValueOf(row.cells, column), ...row }));
    const candidates = placed.filter(
      (row) => (!after || order(row, after) > 0) && (!worst || order(row, worst) < 0),
    );
    best = [...best, ...candidates].sort(order).slice(0, query.limit + 1);
  }
  return pageOf(best, query.limit, ({ value, seq }) => [cursorTextOf(value), seq]);
}

export function pageOfRows(sql: Sql, table: number, query: RowsQuery): Promise<Page<Json>> {
  return query.sort === undefined
    ? inOrderOfWriting(sql, table, query)
    : sorted(sql, table, query, query.sort);
}
