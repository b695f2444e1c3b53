import { type FlowPreview, type FlowPreviewRequest, Problem, type RowsShown } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Caller } from '@hookyard/platform';
import { Database, Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { getFlow } from '../flows/flow-state.js';
import { Arrivals } from '../queue/arrivals.js';
import { columnsOf, type Row, textOf } from '../rows/row.js';
import { HOOK_COLUMNS, parseSteps, Stepper, type StoredHook } from '../steps/stepper.js';

const SHOWN_ROWS = 100;

function shownOf(rows: Row[]): RowsShown {
  return {
    columns: columnsOf(rows),
    rows: rows.slice(0, SHOWN_ROWS).map((row) => Json.fromText(textOf(row))),
    total: rows.length,
  };
}

/** Runs the draft on a past hook, and writes nothing. */
@Injectable()
export class Previews {
  constructor(
    private readonly database: Database,
    private readonly arrivals: Arrivals,
    private readonly stepper: Stepper,
  ) {}

  async preview(caller: Caller, id: string, { run }: FlowPreviewRequest): Promise<FlowPreview> {
    const flow = await getFlow(this.database, caller, id);
    await this.arrivals.stored(id);
    const where = new Where().given('flow = ?', id).given('id = ?', run);
    const [hook] = await this.database.query<StoredHook>(
      `select ${HOOK_COLUMNS} from flows.runs where ${where.text} order by seq desc limit 1`,
      where.parameters,
    );
    if (!hook)
      throw run
        ? Problem.notFound('run', run)
        : new Problem(409, 'no_hook', "No hook has come yet. Send one to the flow's link first.");
    const steps = parseSteps(flow.draft);
    await this.stepper.prepare(steps);
    const shown: RowsShown[] = [];
    const { error } = await this.stepper.run(flow, steps, hook, {
      onRows: (rows) => shown.push(shownOf(rows)),
    });
    return { run: hook.id, input: shown[0] ?? null, steps: shown.slice(1), error };
  }
}
