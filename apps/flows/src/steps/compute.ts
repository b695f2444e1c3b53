import { setTimeout as sleep } from 'node:timers/promises';
import type { StepOf } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Evaluator } from '@hookyard/transform';
import { collectWithinLimits } from '../rows/row-limits.js';
import { addFlattened, nestedOf, type Row, RowError, textOf } from '../rows/row.js';

export interface ComputeContext {
  evaluator: Pick<Evaluator, 'evaluate'>;
  /** The flow or account whose time budget the expression uses. */
  owner: string;
  hook: () => Json;
  /** If this is given, a step whose expression is barred for being slow waits, until the signal aborts. Otherwise it fails at once. */
  stopped?: AbortSignal;
}

const ROWS_AT_ONCE = 50;
const MAX_CELL_BYTES = 2 ** 20;
/** An expression is barred for a minute. Waiting longer keeps one slow hook from failing the hooks behind it. */
const MAX_WAIT_MS = 90_000;
const PAUSE_MS = 500;

/** The row with its dotted columns also nested, so that `customer.id` works as well as its name in backticks. */
function inputOf(row: Row): Json {
  return Json.fromText(textOf(new Map([...nestedOf(row), ...row])));
}

/** Returns the row with the value in place of the column and the columns under it. An object becomes dotted columns. */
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
  { evaluator, owner, hook, stopped }: ComputeContext,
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
        if (!result.barred || !stopped || waited >= MAX_WAIT_MS)
          throw new RowError(`On row ${computed.length + 1}: ${result.detail}`);
        waited += await sleep(PAUSE_MS, PAUSE_MS, { signal: stopped });
        break;
      }
      const value = 'output' in result ? result.output : undefined;
      computed.push(withCell(chunk[index] as Row, column, value));
      added += value?.bytes.length ?? 0;
    }
    if (added < ROWS_AT_ONCE * MAX_CELL_BYTES) continue;
    collectWithinLimits(computed);
    added = 0;
  }
  return computed;
}
