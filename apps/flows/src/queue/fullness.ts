import { Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { Changes } from '../flows/changes.js';
import { flowStore } from '../flows/flow-state.js';

const IDLE_MS = 30_000;
/** A full queue opens again at this share of its limit, so that it does not open and shut with every run. */
const REOPENS_AT = 0.9;

const MISJUDGED = `
  select id, account, full_now as full from (
    select s.id, s.account, (state ->> 'full')::boolean as was_full, exists (
      select from flows.runs where flow = s.id and status in ('queued', 'captured')
      offset ceil((state ->> 'queueLimit')::int * case when (state ->> 'full')::boolean then ${REOPENS_AT} else 1 end) - 1
    ) as full_now
    from flows.streams s where kind = 'flow' and state is not null and (id = any ($1) or ($2 and (state ->> 'full')::boolean))
  ) judged where full_now <> was_full`;

/** Tells ingestion when a flow's queue is at its limit. It hears a moment late, so the limit is approximate. */
@Injectable()
export class Fullness extends Worker {
  private readonly doubted = new Set<string>();
  private busy = false;

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {
    super();
  }

  doubt(flow: string): void {
    this.doubted.add(flow);
    if (!this.busy) this.wake();
  }

  /** With nothing in doubt it looks at every full flow, in case a crash lost a doubt. */
  protected async turn(): Promise<number> {
    const flows = [...this.doubted];
    this.doubted.clear();
    const sweep = flows.length === 0 && !this.busy;
    this.busy = flows.length > 0;
    if (!this.busy && !sweep) return IDLE_MS;
    const startedAt = Date.now();
    for (const { id, account, full } of await this.database.query<{
      id: string;
      account: string;
      full: boolean;
    }>(MISJUDGED, [flows, sweep])) {
      await this.changes.commit(account, (sql) =>
        flowStore.execute(sql, { account, id }, { type: 'change', fields: { full } }, 'its queue'),
      );
    }
    // Counting a long queue takes a while, and is given a tenth of the time at most.
    return this.busy ? Math.max(20, (Date.now() - startedAt) * 9) : IDLE_MS;
  }
}
