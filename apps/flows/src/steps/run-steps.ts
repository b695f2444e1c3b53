import { setImmediate } from 'node:timers/promises';
import type { OutgoingRecord, RunError, Step, StepOf } from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import { collectWithinLimits } from '../rows/row-limits.js';
import { isBlank, quoted, type Row, RowError } from '../rows/row.js';
import { compute, type ComputeContext } from './compute.js';
import { emit, type EmitContext } from './emit.js';
import { columns, dedupe, expand, filter, rowsOfHook, sort } from './reshape.js';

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

/** How long a step that runs on the main thread may block it. */
const STEP_MS = 3000;
const YIELD_AFTER_MS = 20;

export function stepError(index: number, { type }: Pick<Step, 'type'>, cause: string): RunError {
  return { step: index, type, detail: `Step ${index + 1} (${type}) failed. ${cause}` };
}

function checkKeys(rows: Row[], key: string[] = []): void {
  rows.forEach((row, index) => {
    const missing = key.find((column) => isBlank(row.get(column)));
    if (missing !== undefined)
      throw new RowError(`Row ${index + 1} has no value in the key column ${quoted(missing)}.`);
  });
}

async function apply(
  rows: Row[],
  step: Step,
  index: number,
  context: ComputeContext & EmitContext,
  effects: Effects,
): Promise<Row[]> {
  const deadline = performance.now() + STEP_MS;
  const checkTime = (): void => {
    if (performance.now() > deadline) throw new RowError(`It took over ${STEP_MS / 1000} s.`);
  };
  switch (step.type) {
    case 'expand':
      return collectWithinLimits(expand(rows, step));
    case 'filter':
      return [...filter(rows, step, checkTime)];
    case 'columns':
      return [...columns(rows, step)];
    case 'compute':
      return collectWithinLimits(await compute(rows, step, context));
    case 'dedupe':
      return [...dedupe(rows, step, checkTime)];
    case 'sort':
      return sort(rows, step, checkTime);
    case 'table':
      checkKeys(rows, step.key);
      effects.writes.push({ stepIndex: index, rows, ...step });
      return rows;
    case 'emit':
      effects.events = effects.events.concat(emit(rows, step, index, context));
      return rows;
  }
}

/** Passes a hook through steps. `onRows` sees the hook's own rows, and then each step's. */
export async function runSteps(
  readHook: () => Json,
  steps: Step[],
  context: ComputeContext & EmitContext,
  onRows?: (rows: Row[]) => void,
): Promise<Effects> {
  const effects: Effects = { writes: [], events: [], error: null };
  let index = -1;
  try {
    let since = performance.now();
    const json = readHook();
    let rows = collectWithinLimits(rowsOfHook(json));
    let isList = json.kind === 'array';
    onRows?.(rows);
    for (const step of steps) {
      if (performance.now() - since > YIELD_AFTER_MS)
        since = await setImmediate().then(() => performance.now());
      if (step.type === 'expand') isList ||= rows.some((row) => row.get(step.column)?.kind === 'array');
      // With no rows left, an overwrite empties its table only if the hook was a list. A ping that a filter removed must not.
      const keepsTable = step.type === 'table' && step.mode === 'overwrite' && rows.length === 0 && !isList;
      rows = await apply(rows, keepsTable ? { ...step, mode: 'append' } : step, ++index, context, effects);
      onRows?.(rows);
    }
    return effects;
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
