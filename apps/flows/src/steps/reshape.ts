import { filterOf, type StepOf } from '@hookyard/contracts';
import { type Json, stringify } from '@hookyard/json';
import {
  addFlattened,
  cellAt,
  equalityKey,
  pathPrefixes,
  type Row,
  setCell,
  sortOrder,
} from '../rows/row.js';

/** An object is one row, and an array a row for each element. Anything else stands in the column `value`. */
export function* rowsOfHook(json: Json): Generator<Row> {
  for (const element of json.kind === 'array' ? json.elements() : [json]) {
    const row: Row = new Map();
    if (element.kind !== 'object') row.set('value', element);
    else for (const [name, value] of element.members()) addFlattened(row, name, value);
    yield row;
  }
}

function replaced(row: Row, column: string, element: Json | undefined): Row {
  const result: Row = new Map();
  for (const [name, value] of row) {
    if (name !== column) setCell(result, name, value);
    else if (element) addFlattened(result, column, element);
  }
  return result;
}

export function* expand(rows: Row[], { column }: StepOf<'expand'>): Generator<Row> {
  for (const row of rows) {
    const cell = row.get(column);
    let elements = 0;
    for (const element of cell?.elements() ?? []) {
      elements++;
      yield replaced(row, column, element);
    }
    if (elements === 0)
      yield cell?.kind === 'array' || cell?.kind === 'null' ? replaced(row, column, undefined) : row;
  }
}

export function* filter(rows: Row[], { where }: StepOf<'filter'>, checkTime: () => void): Generator<Row> {
  const { passes } = filterOf(stringify(where));
  for (const row of rows) {
    const lookup = (field: string): Json | undefined => {
      checkTime();
      return cellAt(row, field);
    };
    if (passes(lookup)) yield row;
  }
}

/** Keeps, then drops, then renames. Kept columns come in the order that `keep` names them. */
export function* columns(rows: Row[], { keep, drop = [], rename = {} }: StepOf<'columns'>): Generator<Row> {
  const renames = new Map(Object.entries(rename));
  const plans = new Map<string, { place: number; name: string }>();
  const planOf = (column: string): { place: number; name: string } => {
    const names = [...pathPrefixes(column)];
    const renamed = names.find((name) => renames.has(name));
    const kept = keep ? keep.findIndex((name) => names.includes(name)) : 0;
    const name =
      renamed === undefined ? column : `${renames.get(renamed) ?? ''}${column.slice(renamed.length)}`;
    const plan = { place: names.some((candidate) => drop.includes(candidate)) ? -1 : kept, name };
    plans.set(column, plan);
    return plan;
  };
  for (const row of rows) {
    const cells = Array.from(row, ([column, value]) => ({ value, ...(plans.get(column) ?? planOf(column)) }));
    const result: Row = new Map();
    for (const { name, value } of cells.filter(({ place }) => place >= 0).sort((a, b) => a.place - b.place))
      setCell(result, name, value);
    yield result;
  }
}

/** Keeps the first of the rows that are equal in the given columns. */
export function* dedupe(rows: Row[], { by }: StepOf<'dedupe'>, checkTime: () => void): Generator<Row> {
  const seen = new Set<string>();
  for (const row of rows) {
    checkTime();
    const identity = JSON.stringify(by.map((column) => equalityKey(cellAt(row, column))));
    if (!seen.has(identity)) yield row;
    seen.add(identity);
  }
}

export function sort(rows: Row[], { by }: StepOf<'sort'>, checkTime: () => void): Row[] {
  const keyed = rows.map((row) => {
    checkTime();
    return { row, cells: by.map(({ column }) => cellAt(row, column)) };
  });
  keyed.sort((a, b) => {
    checkTime();
    return by.reduce(
      (order, { direction }, index) => order || sortOrder(a.cells[index], b.cells[index], direction),
      0,
    );
  });
  return keyed.map(({ row }) => row);
}
