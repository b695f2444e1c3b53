import { hasParts } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { sliceIsOver, type Work } from '@hookyard/turns';
import type { Row } from './row.js';

/** An object's members, of which a `Row` is an object whose names may still have dots. */
type Members = Iterable<readonly [string, Json | Row]>;

const PARTS_PER_CHUNK = 4096;

/** JSON allows a line break only between tokens, so removing it changes no value. */
export function onOneLine(cell: Json): string {
  return hasParts(cell) ? cell.text.replace(/[\r\n][ \t\r\n]*/g, '') : cell.text;
}

/** Gathers the columns that start with the same name and a dot under that name, unless a column has it. */
function* groupedByHead(row: Row): Work<Map<string, Json | Row>> {
  const members = new Map<string, Json | Row>();
  for (const [column, value] of row) {
    const dot = column.indexOf('.');
    const head = dot > 0 ? column.slice(0, dot) : undefined;
    if (head === undefined || row.has(head)) members.set(column, value);
    else
      members.set(
        head,
        ((members.get(head) as Row | undefined) ?? new Map<string, Json>()).set(column.slice(dot + 1), value),
      );
    if (sliceIsOver()) yield;
  }
  return members;
}

/** Each value is written once, however deep it lies. */
function* write(members: Members, parts: string[], chunks: string[]): Work {
  let separator = '{';
  for (const [name, value] of members) {
    parts.push(`${separator}${JSON.stringify(name)}:${value instanceof Json ? onOneLine(value) : ''}`);
    if (!(value instanceof Json)) yield* write(yield* groupedByHead(value), parts, chunks);
    if (parts.length >= PARTS_PER_CHUNK) chunks.push(parts.splice(0).join(''));
    separator = ',';
    if (sliceIsOver()) yield;
  }
  parts.push(separator === '{' ? '{}' : '}');
}

/** The members as a JSON object on one line. */
export function* textOf(members: Members): Work<string> {
  const [parts, chunks]: [string[], string[]] = [[], []];
  yield* write(members, parts, chunks);
  return chunks.join('') + parts.join('');
}

/** The row with its dotted columns turned back into nested objects. */
export function* nestedOf(row: Row): Work<Json> {
  return Json.fromText(yield* textOf(yield* groupedByHead(row)));
}

/** The row with its dotted columns also nested, so that `customer.id` works as well as its name in backticks. */
export function* nestedAndFlat(row: Row): Work<Json> {
  const members = yield* groupedByHead(row);
  for (const [column, value] of row) {
    members.set(column, value);
    if (sliceIsOver()) yield;
  }
  return Json.fromText(yield* textOf(members));
}
