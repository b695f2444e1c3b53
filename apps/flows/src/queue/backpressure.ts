import { Worker } from '@hookyard/platform';
import { Database, exactly, prepared } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { FlowChanges } from '../flows/flow-changes.js';
import { flowStore } from '../flows/flow-state.js';

const IDLE_MS = 30_000;
/** A full queue opens again at this share of its limit, so that it does not open and shut with every run. */
const LOW_WATER_MARK = 0.9;

const FLAGGED_AS_FULL = `select id from flows.streams where kind = 'flow' and (state ->> 'full')::boolean`;

/** Finds those of the flows in $1 whose `full` flag is out of date. */
export const STALE_FLAGS = prepared(`
  select id, account, not was_full as full from unnest($1::text[]) as f (flow) cross join lateral (
    select id, account, (state ->> 'full')::boolean as was_full, (state ->> 'queueLimit')::int as queue_limit
    from flows.streams where kind = 'flow' and ${exactly('id', 'f.flow')} and state is not null order by id
  ) s where was_full <> exists (
    select from unnest('{captured,queued}'::text[]) as waiting (status) cross join lateral (
      select from flows.runs where flow = s.id and status <> 'succeeded' and ${exactly('status', 'waiting.status')} order by status
    ) runs offset ceil(queue_limit * case when was_full then ${LOW_WATER_MARK} else 1 end) - 1
  )`);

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
    if (checkAllFull)
      for (const { id } of await this.database.query<{ id: string }>(FLAGGED_AS_FULL)) flows.push(id);
    const stale = await this.database.query<{ id: string; account: string; full: boolean }>(STALE_FLAGS, [
      flows,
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
