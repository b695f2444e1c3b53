import type { StepOf } from '@hookyard/contracts';
import { Json, type Member } from '@hookyard/json';
import type { Evaluator } from '@hookyard/transform';
import { bounded } from '../rows/bounded.js';
import { addFlattened, type Row, RowError, textOf } from '../rows/row.js';

export interface Computing {
  evaluator: Pick<Evaluator, 'evaluate'>;
  /** Whose time budget the expression uses. */
  owner: string;
  hook: () => Json;
}

const ROWS_AT_ONCE = 50;
const MAX_CELL_BYTES = 2 ** 20;

/** The row with its dotted columns also nested, so that `customer.id` works as well as its name in backticks. */
function inputOf(row: Row): Json {
  return Json.fromText(textOf(new Map([...nestedOf(row), ...row])));
}

function nestedOf(row: Row): Member[] {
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

/** In place of the column if it is there already. A result that is an object becomes dotted columns. */
function withCell(row: Row, column: string, value: Json | undefined): Row {
  const cells: Row = new Map();
  if (value) addFlattened(cells, column, value);
  const result = new Map([...row, ...cells]);
  if (!cells.has(column)) result.delete(column);
  return result;
}

export async function compute(
  rows: Row[],
  { column, expression }: StepOf<'compute'>,
  { evaluator, owner, hook }: Computing,
): Promise<Row[]> {
  const bindings = expression.includes('$hook') ? { hook: hook() } : undefined;
  const computed: Row[] = [];
  let added = 0;
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
    const chunk = rows.slice(at, at + ROWS_AT_ONCE);
    const results = await Promise.all(
      chunk.map((row) =>
        evaluator.evaluate(owner, {
          expression,
          input: inputOf(row),
          bindings,
          maxOutputBytes: MAX_CELL_BYTES,
        }),
      ),
    );
    results.forEach((result, index) => {
      if ('error' in result) throw new RowError(`On row ${at + index + 1}: ${result.detail}`);
      const value = 'output' in result ? result.output : undefined;
      computed.push(withCell(chunk[index] as Row, column, value));
      added += value?.bytes.length ?? 0;
    });
    if (added < ROWS_AT_ONCE * MAX_CELL_BYTES) continue;
    bounded(computed);
    added = 0;
  }
  return computed;
}
