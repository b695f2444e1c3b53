import { derive } from '@hookyard/contracts';
import { compareCells, identityOf, isBlank, type Row } from '../rows/row.js';

export interface Versioned {
  row: Row;
  /** The hook that it came from, in order of acceptance. */
  hook: number;
}

/** Null if the row lacks a part of the key. */
export function keyOf(row: Row, columns: string[] | null): string | null {
  const cells = columns?.map((column) => row.get(column));
  return cells && !cells.some(isBlank) ? derive(...cells.map(identityOf)) : null;
}

/** The greater value of `newerBy` wins, or else the later hook. The other only fills in cells that the winner lacks. */
export function merge(stored: Versioned, incoming: Versioned, newerBy: string | undefined): Versioned {
  const byValue =
    newerBy === undefined ? 0 : compareCells(incoming.row.get(newerBy), stored.row.get(newerBy));
  const wins = byValue === 0 ? incoming.hook >= stored.hook : byValue > 0;
  const row = new Map(stored.row);
  for (const [column, value] of incoming.row) if (wins || !row.has(column)) row.set(column, value);
  return { row, hook: wins ? incoming.hook : stored.hook };
}
