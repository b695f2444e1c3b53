import type { Json, Member } from '@hookyard/json';
import { RenderError } from './object-writer.js';

/** Each row of a table field, after the document's other fields. The mailbox's other tables are left out. */
export function* tableRows(
  data: Json,
  tableField: string,
  allTableFields: readonly string[],
): Generator<Member[]> {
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
  const shared = members.filter(([name]) => name !== tableField && !allTableFields.includes(name));
  const taken = new Set(shared.map(([name]) => name));
  for (const row of table.elements()) {
    const columns: Member[] = row.kind === 'object' ? [...row.members()] : [[tableField, row]];
    yield [
      ...shared,
      ...columns.map(([name, value]): Member => [taken.has(name) ? `${tableField}.${name}` : name, value]),
    ];
  }
}
