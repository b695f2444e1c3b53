import { derive } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { compareCells, identityOf, isBlank, namesOf, type Row } from '../rows/row.js';

/** How new a cell is: its hook, in order of acceptance, and the text of that row's `newerBy` value. */
type Stamp = [hook: number, value?: string];

export interface Versioned {
  row: Row;
  /** The hook whose values stand. */
  hook: number;
  /** The cells that it lacked, and that other hooks gave. */
  older?: [column: string, stamp: Stamp][];
}

const NULL = Json.fromText('null');

/** Null if the row lacks a part of the key. */
export function keyOf(row: Row, columns: string[] | null): string | null {
  const cells = columns?.map((column) => row.get(column));
  return cells && !cells.some(isBlank) ? derive(...cells.map(identityOf)) : null;
}

/** The column above this one that holds null, as `assignee` may for `assignee.name`. */
function nullAbove(row: Row, column: string): string | undefined {
  return [...namesOf(column)].slice(1).find((name) => row.get(name)?.kind === 'null');
}

/** Cell by cell, the greater value of `newerBy` wins, or else the later hook. So hooks may run in any order. */
export function merge(stored: Versioned, incoming: Versioned, newerBy: string | undefined): Versioned {
  const stampOf = ({ row, hook }: Versioned): Stamp =>
    newerBy === undefined ? [hook] : [hook, (row.get(newerBy) ?? NULL).text];
  const [old, fresh] = [stampOf(stored), stampOf(incoming)];
  const beats = ([hook, value = old[1]]: Stamp): boolean => {
    const order = fresh[1] && value ? compareCells(Json.fromText(fresh[1]), Json.fromText(value)) : 0;
    return order === 0 ? incoming.hook >= hook : order > 0;
  };
  const top = beats(old) ? fresh : old;
  const older = new Map(stored.older);
  const stamps = new Map(Array.from(stored.row.keys(), (column) => [column, older.get(column) ?? old]));
  const row = new Map(stored.row);

  const cells = new Map(incoming.row);
  for (const column of row.keys())
    if (!cells.has(column) && nullAbove(incoming.row, column)) cells.set(column, NULL);
  for (const [column, value] of cells) {
    const stamp = stamps.get(column) ?? stamps.get(nullAbove(stored.row, column) ?? column);
    if (stamp && !(stamp === old ? top === fresh : beats(stamp))) continue;
    row.set(column, value);
    stamps.set(column, fresh);
  }
  return { row, hook: top[0], older: [...stamps].filter(([, stamp]) => stamp !== top) };
}
