import { jsonEqual, scalarKey } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { sliceIsOver, type Work } from '@hookyard/turns';
import type { Holding } from '../memory/memory-budget.js';
import { quoted, RowError } from './row-error.js';

/** A row's cells by column, in order. Each cell keeps its JSON source. */
export type Row = Map<string, Json>;

const MAX_NAME_LENGTH = 1000;
/** About what a cell's own objects take, beside its name. */
const CELL_BYTES = 200;

/** A second value for a column is no conflict if it equals the first, which then stays. */
export function* checkNoConflict(column: string, first: Json, second: Json): Work {
  if (!first.bytes.equals(second.bytes) && !(yield* jsonEqual(second, first)))
    throw new RowError(`Two values would stand in the column ${quoted(column)}.`);
}

/** Adds new cells. Nested objects become dotted columns. Arrays, and empty objects, stay in their cell. */
export function* addFlattened(row: Row, column: string, value: Json, holding: Holding): Work {
  if (column.length > MAX_NAME_LENGTH)
    throw new RowError(`The column ${quoted(column)} has a name of over ${MAX_NAME_LENGTH} characters.`);
  if (sliceIsOver()) yield;
  let empty = true;
  for (const [name, inner] of value.kind === 'object' ? value.members() : []) {
    empty = false;
    yield* addFlattened(row, `${column}.${name}`, inner, holding);
  }
  if (!empty) return;
  const first = row.get(column);
  if (first) return yield* checkNoConflict(column, first, value);
  row.set(column, value);
  const room = holding.grow(CELL_BYTES + column.length);
  if (room) yield room;
}

/** Reads a row of a table, which has a few thousand cells at most. */
export function rowOf(text: string): Row {
  return new Map(Json.fromText(text).members());
}

/** The known columns and then the rows' others, in order. It stops once there are more than `most`. */
export function* columnsOf(rows: Iterable<Row>, known: Iterable<string>, most: number): Work<string[]> {
  const columns = new Set(known);
  for (const row of rows) {
    for (const name of row.keys()) if (columns.add(name).size > most) return [...columns];
    if (sliceIsOver()) yield;
  }
  return [...columns];
}

/** A column's name and then its parents: `a.b.c`, `a.b`, `a`. */
export function* pathPrefixes(column: string): Generator<string> {
  for (let end = column.length; end > 0; end = column.lastIndexOf('.', end - 1)) yield column.slice(0, end);
}

export function isBlank(cell: Json | undefined): cell is undefined {
  return cell === undefined || cell.kind === 'null';
}

/** A text that is the same for cells of equal value, such as 7 and 7.0. Types are never coerced. */
export function equalityKey(cell: Json | undefined): string {
  return isBlank(cell) ? '' : scalarKey(cell);
}
