import { type FlowPreview, type FlowPreviewRequest, Problem, type RowsShown } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Caller } from '@hookyard/platform';
import { Database, Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { checkDraftRevision, draftRevisionOf, getFlow } from '../flows/flow-state.js';
import { HookBarrier } from '../queue/hook-barrier.js';
import { columnsOf, type Row, textOf } from '../rows/row.js';
import { HOOK_COLUMNS, parseSteps, StepExecutor, type StoredHook } from '../steps/step-executor.js';

const SHOWN_ROWS = 100;

function previewOf(rows: Row[]): RowsShown {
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
    private readonly barrier: HookBarrier,
    private readonly executor: StepExecutor,
  ) {}

  async preview(
    caller: Caller,
    id: string,
    { run, draftRevision }: FlowPreviewRequest,
  ): Promise<FlowPreview> {
    const flow = await getFlow(this.database, caller, id);
    checkDraftRevision(flow, draftRevision);
    await this.barrier.waitUntilStored(id);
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
    await this.executor.prepare(steps);
    const shown: RowsShown[] = [];
    const { error } = await this.executor.run(flow, steps, hook, {
      onRows: (rows) => shown.push(previewOf(rows)),
    });
    return {
      run: hook.id,
      draftRevision: draftRevisionOf(flow),
      input: shown[0] ?? null,
      steps: shown.slice(1),
      error,
    };
  }
}
