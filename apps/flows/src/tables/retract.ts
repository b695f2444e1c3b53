import { Json } from '@hookyard/json';
import type { Row } from '../rows/row.js';
import type { VersionedRow } from './merge.js';

/** The hooks that gave a row's cells, also those whose values are shadowed. */
export function writersOf({ hook, older = [], shadowed = [] }: Omit<VersionedRow, 'row'>): number[] {
  return [hook, ...older.map(([, [writer]]) => writer), ...shadowed.map(([, { version }]) => version[0])];
}

/**
 * Takes the cells that some hooks wrote out of a row, and brings back the values that those cells shadowed. Returns
 * undefined if no other hook wrote to the row. Otherwise the key columns stay, so that the row can still be found.
 */
export function retract(
  stored: VersionedRow,
  hooks: ReadonlySet<number>,
  key: string[] | null,
): VersionedRow | undefined {
  const older = new Map(stored.older);
  const shadowed = new Map(stored.shadowed?.filter(([, { version }]) => !hooks.has(version[0])));
  const row: Row = new Map();
  for (const [column, value] of stored.row) {
    const loser = shadowed.get(column);
    if (!hooks.has(older.get(column)?.[0] ?? stored.hook)) {
      row.set(column, value);
    } else if (loser) {
      row.set(column, Json.fromText(loser.value));
      older.set(column, loser.version);
      shadowed.delete(column);
    } else {
      if (key?.includes(column)) row.set(column, value);
      older.delete(column);
    }
  }
  const versions = [...older.values()];
  if (hooks.has(stored.hook) && versions.length === 0) return undefined;
  const hook = hooks.has(stored.hook)
    ? versions.reduce((latest, [writer]) => Math.max(latest, writer), 0)
    : stored.hook;
  return { row, hook, older: [...older], shadowed: [...shadowed] };
}
