import type { Filter } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import { sliceIsOver, type Work } from '@hookyard/turns';
import { nestedOf } from './row-text.js';
import type { Row } from './row.js';

function* objectAt(row: Row, path: string): Work<Json | undefined> {
  const under: Row = new Map();
  let count = 0;
  for (const [column, value] of row) {
    if (column[path.length] === '.' && column.startsWith(path))
      under.set(column.slice(path.length + 1), value);
    if (count++ % 256 === 0 && sliceIsOver()) yield;
  }
  return under.size > 0 ? yield* nestedOf(under) : undefined;
}

/** A column, a path into an array that stands in one, or the object that the columns under this name make up. */
export function* cellAt(row: Row, path: string): Work<Json | undefined> {
  let cell = row.get(path);
  for (let dot = path.indexOf('.'); !cell && dot >= 0; dot = path.indexOf('.', dot + 1)) {
    const [outer, rest] = [row.get(path.slice(0, dot)), path.slice(dot + 1)];
    if (outer) cell = (yield* outer.pick([rest])).get(rest);
  }
  return cell ?? (yield* objectAt(row, path));
}

export function* rowPasses(row: Row, { fields, passes }: Filter): Work<boolean> {
  const found = new Map<string, Json>();
  for (const field of fields) {
    const cell = yield* cellAt(row, field);
    if (cell) found.set(field, cell);
  }
  return yield* passes(found);
}
