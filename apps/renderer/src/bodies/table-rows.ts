import type { Json, Member } from '@hookyard/json';
import { ObjectWriter, RenderError } from './object-writer.js';

export interface Table {
  data: Json;
  tableField: string;
  /** All of the mailbox's table fields. Those other than `tableField` are left out of each row. */
  tableFields: readonly string[];
  maxBodyBytes: number;
}

/** Yields each row twice: `json` has the document's other fields before the columns, and `source` is the row alone. */
export function* tableRows(
  { data, tableField, tableFields, maxBodyBytes }: Table,
  reshape: (members: Member[]) => Iterable<Member> = (members) => members,
): Generator<{ json: Json; source: Json }> {
  const members = [...data.members()];
  const named = JSON.stringify(tableField);
  const [table, second] = members.flatMap(([name, value]) => (name === tableField ? [value] : []));
  if (second) throw new RenderError('duplicate_name', `The data has two fields named ${named}.`);
  if (!table || table.kind === 'null') return;
  if (table.kind !== 'array')
    throw new RenderError(
      'table_invalid',
      `The table field ${named} must be an array of rows, but is a JSON ${table.kind}.`,
    );
  const shared = members.filter(([name]) => name !== tableField && !tableFields.includes(name));
  const taken = new Set(shared.map(([name]) => name));
  let start: ObjectWriter | undefined;
  for (const source of table.elements()) {
    start ??= new ObjectWriter(maxBodyBytes).add(reshape(shared));
    const columns: Member[] = source.kind === 'object' ? [...source.members()] : [[tableField, source]];
    const renamed = columns.map(([name, value]): Member => [
      taken.has(name) ? `${tableField}.${name}` : name,
      value,
    ]);
    yield { json: new ObjectWriter(maxBodyBytes, start).add(reshape(renamed)).finish(), source };
  }
}
