import { jsonEqual, utcTextOf } from '@hookyard/contracts';
import { canonicalNumber, compareNumbers, Json, type Member } from '@hookyard/json';

/** A row's cells by column, in order. Each cell keeps its JSON source. */
export type Row = Map<string, Json>;

/** The user's data or steps are at fault. The message becomes the run's error. */
export class RowError extends Error {}

export function quoted(name: string): string {
  return JSON.stringify(name.slice(0, 200));
}

/** Adds a cell. A second value for the column is no conflict if it equals the first, which then stays. */
export function setCell(row: Row, column: string, value: Json): void {
  const first = row.get(column);
  if (!first) row.set(column, value);
  else if (!first.bytes.equals(value.bytes) && !jsonEqual(value, first))
    throw new RowError(`Two values would stand in the column ${quoted(column)}.`);
}

const MAX_NAME_LENGTH = 1000;

/** Nested objects become dotted columns. Arrays, and empty objects, stay in their cell. */
export function addFlattened(row: Row, column: string, value: Json): void {
  if (column.length > MAX_NAME_LENGTH)
    throw new RowError(`The column ${quoted(column)} has a name of over ${MAX_NAME_LENGTH} characters.`);
  let empty = true;
  for (const [name, inner] of value.kind === 'object' ? value.members() : []) {
    empty = false;
    addFlattened(row, `${column}.${name}`, inner);
  }
  if (empty) setCell(row, column, value);
}

/** The row as a JSON object on one line. JSON allows a line break only between tokens, so removing it changes no value. */
export function textOf(row: Iterable<Member>): string {
  const cells = Array.from(row, ([name, value]) => `${JSON.stringify(name)}:${value.text}`);
  return `{${cells.join(',')}}`.replace(/[\r\n][ \t\r\n]*/g, '');
}

export function rowOf(text: string): Row {
  return new Map(Json.fromText(text).members());
}

export function columnsOf(rows: Iterable<Row>, known: Iterable<string> = []): string[] {
  const columns = new Set(known);
  for (const row of rows) for (const name of row.keys()) columns.add(name);
  return [...columns];
}

/** A column's name and then its parents: `a.b.c`, `a.b`, `a`. */
export function* pathPrefixes(column: string): Generator<string> {
  for (let end = column.length; end > 0; end = column.lastIndexOf('.', end - 1)) yield column.slice(0, end);
}

/** Turns a row's dotted columns back into nested objects. */
export function nestedOf(row: Row): Member[] {
  const members = new Map<string, Json | Row>();
  for (const [column, value] of row) {
    const dot = column.indexOf('.');
    const head = dot > 0 && !row.has(column.slice(0, dot)) ? column.slice(0, dot) : undefined;
    if (head === undefined) members.set(column, value);
    else
      members.set(
        head,
        ((members.get(head) as Row | undefined) ?? new Map<string, Json>()).set(column.slice(dot + 1), value),
      );
  }
  return Array.from(members, ([name, value]) => [
    name,
    value instanceof Json ? value : Json.fromText(textOf(nestedOf(value))),
  ]);
}

function objectAt(row: Row, path: string): Json | undefined {
  const under: Row = new Map();
  for (const [column, value] of row)
    if (column[path.length] === '.' && column.startsWith(path))
      under.set(column.slice(path.length + 1), value);
  return under.size > 0 ? Json.fromText(textOf(nestedOf(under))) : undefined;
}

/** A column, a path into an array that stands in one, or the object that the columns under this name make up. */
export function cellAt(row: Row, path: string): Json | undefined {
  let cell = row.get(path);
  for (let dot = path.indexOf('.'); !cell && dot >= 0; dot = path.indexOf('.', dot + 1)) {
    cell = row.get(path.slice(0, dot))?.find(path.slice(dot + 1));
  }
  return cell ?? objectAt(row, path);
}

export function isBlank(cell: Json | undefined): cell is undefined {
  return cell === undefined || cell.kind === 'null';
}

/** A text that is the same for cells of equal value, such as 7 and 7.0. Types are never coerced. */
export function equalityKey(cell: Json | undefined): string {
  if (isBlank(cell)) return '';
  return `${cell.kind} ${cell.kind === 'number' ? canonicalNumber(cell.text) : cell.content}`;
}

/** What a cell that is no number is ordered by. A time with a zone counts as the same time in UTC. */
function sortTextOf({ content }: Json): string {
  return utcTextOf(content) ?? content;
}

/** Blanks are least. Cells of different kinds go by the kind's name, so that the order is total. */
export function compareCells(a: Json | undefined, b: Json | undefined): number {
  if (isBlank(a) || isBlank(b)) return Number(!isBlank(a)) - Number(!isBlank(b));
  if (a.kind === 'number' && b.kind === 'number') return compareNumbers(a.text, b.text);
  const [left, right] = a.kind === b.kind ? [sortTextOf(a), sortTextOf(b)] : [a.kind, b.kind];
  return Number(left > right) - Number(left < right);
}

/** For sorting, where blanks go last in either direction. */
export function sortOrder(a: Json | undefined, b: Json | undefined, direction: 'asc' | 'desc'): number {
  return compareCells(a, b) * (direction === 'desc' || isBlank(a) || isBlank(b) ? -1 : 1);
}
