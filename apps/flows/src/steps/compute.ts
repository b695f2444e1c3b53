import { setTimeout as sleep } from 'node:timers/promises';
import type { StepOf } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Evaluator } from '@hookyard/transform';
import { bounded } from '../rows/bounded.js';
import { addFlattened, nestedOf, type Row, RowError, textOf } from '../rows/row.js';

export interface Computing {
  evaluator: Pick<Evaluator, 'evaluate'>;
  /** Whose time budget the expression uses. */
  owner: string;
  hook: () => Json;
  /** With it, a step waits for an expression that is barred for being slow, until this aborts. */
  patience?: AbortSignal;
}

const ROWS_AT_ONCE = 50;
const MAX_CELL_BYTES = 2 ** 20;
/** Longer than one bar lasts, so that the hook that caused it does not fail those behind it. */
const LONGEST_WAIT_MS = 90_000;
const PAUSE_MS = 500;

/** The row with its dotted columns also nested, so that `customer.id` works as well as its name in backticks. */
function inputOf(row: Row): Json {
  return Json.fromText(textOf(new Map([...nestedOf(row), ...row])));
}

/** In place of the column, and of those under it. A result that is an object becomes dotted columns. */
function withCell(row: Row, column: string, value: Json | undefined): Row {
  const cells: Row = new Map();
  if (value) addFlattened(cells, column, value);
  const stays = (name: string): boolean =>
    cells.has(name) || (name !== column && !name.startsWith(`${column}.`));
  return new Map([...row, ...cells].filter(([name]) => stays(name)));
}

export async function compute(
  rows: Row[],
  { column, expression }: StepOf<'compute'>,
  { evaluator, owner, hook, patience }: Computing,
): Promise<Row[]> {
  const bindings = expression.includes('$hook') ? { hook: hook() } : undefined;
  const computed: Row[] = [];
  let [added, waited] = [0, 0];
  while (computed.length < rows.length) {
    const chunk = rows.slice(computed.length, computed.length + ROWS_AT_ONCE);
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
    for (const [index, result] of results.entries()) {
      if ('error' in result) {
        if (!result.barred || !patience || waited >= LONGEST_WAIT_MS)
          throw new RowError(`On row ${computed.length + 1}: ${result.detail}`);
        waited += await sleep(PAUSE_MS, PAUSE_MS, { signal: patience });
        break;
      }
      const value = 'output' in result ? result.output : undefined;
      computed.push(withCell(chunk[index] as Row, column, value));
      added += value?.bytes.length ?? 0;
    }
    if (added < ROWS_AT_ONCE * MAX_CELL_BYTES) continue;
    bounded(computed);
    added = 0;
  }
  return computed;
}
