import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { FlowChanges } from '../flows/flow-changes.js';
import { flowStore } from '../flows/flow-state.js';

const IDLE_MS = 30_000;
/** A full queue opens again at this share of its limit, so that it does not open and shut with every run. */
const LOW_WATER_MARK = 0.9;

/** Finds the flows whose `full` flag is out of date, among those in $1 and, if $2 is true, all that are flagged as full. */
const STALE_FLAGS = `
  select id, account, is_full as full from (
    select s.id, s.account, (state ->> 'full')::boolean as was_full, exists (
      select from flows.runs where flow = s.id and status in ('queued', 'captured')
      offset ceil((state ->> 'queueLimit')::int * case when (state ->> 'full')::boolean then ${LOW_WATER_MARK} else 1 end) - 1
    ) as is_full
    from flows.streams s where kind = 'flow' and state is not null and (id = any ($1) or ($2 and (state ->> 'full')::boolean))
  ) checked where is_full <> was_full`;

/**
 * Keeps each flow's `full` flag up to date, which makes ingestion answer 429. Ingestion hears of a change a moment late,
 * so a queue can grow a little past its limit.
 */
@Injectable()
export class Backpressure extends Worker {
  private readonly toRecheck = new Set<string>();
  /** The last turn checked some flows, so the next one is due soon and need not be brought forward. */
  private throttled = false;

  constructor(
    private readonly database: Database,
    private readonly changes: FlowChanges,
  ) {
    super();
  }

  /** Notes that the length or the limit of this flow's queue has changed. */
  recheck(flow: string): void {
    this.toRecheck.add(flow);
    if (!this.throttled) this.wake();
  }

  protected async turn(): Promise<number> {
    const flows = [...this.toRecheck];
    this.toRecheck.clear();
    // A crash loses `toRecheck`, which could leave a flow flagged as full for good. So an idle worker checks every full flow.
    const checkAllFull = flows.length === 0 && !this.throttled;
    this.throttled = flows.length > 0;
    if (!this.throttled && !checkAllFull) return IDLE_MS;
    const startedAt = Date.now();
    const stale = await this.database.query<{ id: string; account: string; full: boolean }>(STALE_FLAGS, [
      flows,
      checkAllFull,
    ]);
    for (const { id, account, full } of stale) {
      await this.changes.commit(account, (sql) =>
        flowStore.execute(sql, { account, id }, { type: 'change', fields: { full } }, 'its queue'),
      );
    }
    // Counting a long queue is slow, so the worker rests nine times as long as it has worked.
    return this.throttled ? Math.max(20, (Date.now() - startedAt) * 9) : IDLE_MS;
  }
}
