import type { OutgoingRecord, RunError, Step, StepOf } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import { forEach, type Work } from '@hookyard/turns';
import type { Holding } from '../memory/memory-budget.js';
import { quoted, RowError } from '../rows/row-error.js';
import { RowList } from '../rows/row-list.js';
import { isBlank, type Row } from '../rows/row.js';
import { compute, type ComputeContext } from './compute.js';
import { emit, type EmitContext } from './emit.js';
import { columns, expand, rowsOfHook } from './reshape.js';
import { dedupe, filter, sort } from './select.js';

export type RunContext = ComputeContext & EmitContext & { holding: Holding };

export interface TableWrite extends StepOf<'table'> {
  stepIndex: number;
  rows: Row[];
}

/** What a run would do. None of it is done unless there is no error. */
export interface Effects {
  writes: TableWrite[];
  events: OutgoingRecord[];
  error: RunError | null;
}

export function stepError(index: number, { type }: Pick<Step, 'type'>, cause: string): RunError {
  return { step: index, type, detail: `Step ${index + 1} (${type}) failed. ${cause}` };
}

function checkKeys(rows: Row[], key: string[]): Work {
  return forEach(rows.entries(), ([index, row]) => {
    const missing = key.find((column) => isBlank(row.get(column)));
    if (missing !== undefined)
      throw new RowError(`Row ${index + 1} has no value in the key column ${quoted(missing)}.`);
  });
}

/** One hook on its way through the steps. */
class Run {
  readonly effects: Effects = { writes: [], events: [], error: null };
  rows: Row[] = [];
  /** The memory that is free again once a step has made new rows. Rows that a table step has taken stay. */
  private replaceable = 0;

  constructor(private readonly context: RunContext) {}

  /** Puts the rows that `fill` makes in place of the present ones. */
  *replaceRows(fill: (list: RowList) => Work): Work {
    const list = new RowList(this.context.holding);
    yield* fill(list);
    this.context.holding.shrink(this.replaceable);
    [this.rows, this.replaceable] = [list.rows, list.memory];
  }

  *apply(step: Step, index: number): Work {
    const { rows, context, effects } = this;
    switch (step.type) {
      case 'expand':
        return yield* this.replaceRows((list) => expand(rows, step, list));
      case 'columns':
        return yield* this.replaceRows((list) => columns(rows, step, list));
      case 'compute':
        return yield* this.replaceRows((list) => compute(rows, step, list, context));
      case 'filter':
        this.rows = yield* filter(rows, step);
        return;
      case 'dedupe':
        this.rows = yield* dedupe(rows, step);
        return;
      case 'sort':
        this.rows = yield* sort(rows, step, context.holding);
        return;
      case 'table':
        if (step.key) yield* checkKeys(rows, step.key);
        effects.writes.push({ stepIndex: index, rows, ...step });
        this.replaceable = 0;
        return;
      case 'emit':
        effects.events = effects.events.concat(yield* emit(rows, step, index, context));
    }
  }
}

/** Passes a hook through steps. `onRows` sees the hook's own rows, and then each step's. */
export function* runSteps(
  readHook: () => Json,
  steps: Step[],
  context: RunContext,
  onRows?: (rows: Row[]) => Work,
): Work<Effects> {
  const run = new Run(context);
  let index = -1;
  try {
    const json = readHook();
    yield* run.replaceRows((list) => rowsOfHook(json, list));
    let isList = json.kind === 'array';
    if (onRows) yield* onRows(run.rows);
    for (const step of steps) {
      const { rows } = run;
      if (step.type === 'expand') isList ||= rows.some((row) => row.get(step.column)?.kind === 'array');
      // With no rows left, an overwrite empties its table only if the hook was a list. A ping that a filter removed must not.
      const keepsTable = step.type === 'table' && step.mode === 'overwrite' && rows.length === 0 && !isList;
      yield* run.apply(keepsTable ? { ...step, mode: 'append' } : step, ++index);
      if (onRows) yield* onRows(run.rows);
    }
    return run.effects;
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    const step = steps[index];
    return failedWith(
      step
        ? stepError(index, step, error.message)
        : { step: null, type: null, detail: `The hook cannot be made into rows. ${error.message}` },
    );
  }
}

export function failedWith(error: RunError): Effects {
  return { writes: [], events: [], error };
}
