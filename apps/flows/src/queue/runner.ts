import { Outage } from '@hookyard/contracts';
import { isolate, Log, Metrics } from '@hookyard/platform';
import { bytesBefore, Database } from '@hookyard/store';
import { Inject, Injectable } from '@nestjs/common';
import { type FlowState, flowStore } from '../flows/flow-state.js';
import { failed } from '../steps/run-steps.js';
import { HOOK_COLUMNS, parseSteps, Stepper, type StoredHook } from '../steps/stepper.js';
import { TableError } from '../tables/write-tables.js';
import { complete, type Finished, Overtaken } from './complete.js';
import { Fullness } from './fullness.js';
import { Outbox } from './outbox.js';

type Queued = StoredHook & Pick<Finished, 'seq' | 'turn'>;

const BATCH_RUNS = 200;
const BATCH_BYTES = 2 ** 20;
/** A slow flow commits what it has this often. */
const BATCH_MS = 200;

const HEAD = `
  select seq, turn, ${HOOK_COLUMNS} from (
    select *, ${bytesBefore('body', 'turn')} as before
    from flows.runs where flow = $1 and status = 'queued' order by turn limit ${BATCH_RUNS}
  ) head where before < ${BATCH_BYTES} order by turn`;

/** Runs the hooks at the head of a flow's queue, one after another, and commits them together. */
@Injectable()
export class Runner {
  private readonly count: (status: 'succeeded' | 'failed') => void;
  constructor(
    private readonly database: Database,
    private readonly stepper: Stepper,
    private readonly outbox: Outbox,
    private readonly fullness: Fullness,
    metrics: Metrics,
    @Inject(Log) private readonly log: Log,
  ) {
    this.count = metrics.counterBy('runs', 'Runs of flows.', 'status', ['succeeded', 'failed']);
  }

  /** Says whether it ran any. */
  async runBatch(id: string, stopped: AbortSignal): Promise<boolean> {
    // The flow is read after its hooks, so a version or a pause that was answered before a hook came is in force for it.
    const queued = await this.database.query<Queued>(HEAD, [id]);
    const flow = queued.length > 0 ? await flowStore.find(this.database, undefined, id) : undefined;
    if (!flow || flow.paused) return false;
    const finished = await this.runEach(flow, queued, stopped);
    try {
      await isolate(
        finished,
        (runs) => this.commit(flow, runs),
        (run, error) => this.giveUp(flow, run, error),
      );
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
    if (finished.some(({ events }) => events.length > 0)) this.outbox.wake();
    if (flow.full) this.fullness.doubt(id);
    return true;
  }

  private async runEach(flow: FlowState, queued: Queued[], patience: AbortSignal): Promise<Finished[]> {
    const [version] = await this.database.query<{ steps: string }>(
      'select steps from flows.versions where flow = $1 and version = $2',
      [flow.id, flow.version],
    );
    const steps = parseSteps(version?.steps ?? '[]');
    await this.stepper.prepare(steps);
    const finished: Finished[] = [];
    const deadline = Date.now() + BATCH_MS;
    for (const hook of queued) {
      const effects = await this.stepper.run(flow, steps, hook, { patience });
      finished.push({ id: hook.id, seq: hook.seq, turn: hook.turn, isRerun: hook.successes > 0, ...effects });
      if (Date.now() > deadline) break;
    }
    return finished;
  }

  /** Its writes cannot be made, so it fails by itself and the next one goes on. */
  private giveUp(flow: FlowState, run: Finished, error: Error): Promise<void> {
    if (error instanceof Overtaken || error instanceof Outage) throw error;
    if (!(error instanceof TableError)) this.log.error({ err: error, run: run.id }, "A run's writes failed.");
    const cause =
      error instanceof TableError
        ? error.failure
        : { step: null, type: null, detail: `Its writes failed. ${error.message}` };
    return this.commit(flow, [{ ...run, ...failed(cause) }]);
  }

  private async commit(flow: FlowState, runs: Finished[]): Promise<void> {
    await this.database.transaction((sql) => complete(sql, flow, runs));
    for (const { error } of runs) this.count(error ? 'failed' : 'succeeded');
  }
}
