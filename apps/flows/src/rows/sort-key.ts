// A cell's sort key is bytes whose order is the order of cells, so that Node and Postgres sort alike. Its first byte is
// the cell's kind. The keys are stored, so the indexes of tables must be dropped by a migration if they ever change.
import { hasParts, utcTextOf } from '@hookyard/contracts';
import { type Json, type JsonKind, sortableNumber } from '@hookyard/json';
import { onOneLine } from './row-text.js';
import { isBlank } from './row.js';

/** Cells of different kinds go by the kind's name. A blank comes after them all. */
export const KIND_BYTES: Record<JsonKind, number> = {
  array: 1,
  boolean: 2,
  number: 3,
  object: 4,
  string: 5,
  null: 0xfe,
};
export const BLANK_KEY = Buffer.of(0xff);

/** Text is written in big-endian UTF-16, which sorts as JavaScript's strings do. */
export function textBytes(text: string): Buffer {
  return Buffer.from(text, 'utf16le').swap16();
}

function keyOf(kind: JsonKind, content: Buffer): Buffer {
  return Buffer.concat([Buffer.of(KIND_BYTES[kind]), content]);
}

/** A key that is the same for two cells with no parts only if they are equal. Null is not a missing cell here. */
export function valueKeyOf(cell: Json): Buffer {
  if (cell.kind === 'number') return keyOf('number', sortableNumber(cell.text));
  // An array has the same key in a hook, where it may have line breaks, as in its stored row.
  return keyOf(cell.kind, textBytes(hasParts(cell) ? onOneLine(cell) : cell.content));
}

/** The key of a text that is a time with a zone, which sorts as the same time in UTC. */
export function timeKeyOf(cell: Json): Buffer | undefined {
  const utc = cell.kind === 'string' && cell.bytes.length < 512 && utcTextOf(cell.content);
  return utc ? keyOf('string', textBytes(utc)) : undefined;
}

export function sortKeyOf(cell: Json | undefined): Buffer {
  return isBlank(cell) ? BLANK_KEY : (timeKeyOf(cell) ?? valueKeyOf(cell));
}

/** Blanks are least. */
export function compareCells(a: Json | undefined, b: Json | undefined): number {
  return isBlank(a) || isBlank(b)
    ? Number(!isBlank(a)) - Number(!isBlank(b))
    : sortKeyOf(a).compare(sortKeyOf(b));
}

/** For sorting, where blanks go last in either direction. */
export function compareKeys(a: Buffer, b: Buffer, direction: 'asc' | 'desc'): number {
  return direction === 'asc' || a === BLANK_KEY || b === BLANK_KEY ? a.compare(b) : b.compare(a);
}
