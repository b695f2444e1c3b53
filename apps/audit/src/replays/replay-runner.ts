import { Bus } from '@hookyard/bus';
import type { Replay, WebhookState } from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database, type Sql } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { publishAll } from '../events/publish-all.js';
import { isRebuilding } from '../rebuild/is-rebuilding.js';
import { nextStep } from './selection.js';

interface Job extends Pick<Replay, 'webhook' | 'which' | 'from' | 'to' | 'createdAt'> {
  actor: string;
  cursor: string | null;
  /** Whether its latest page has reached the log. */
  landed: boolean;
  /** Whether that page has been tried to its end. */
  tried: boolean;
}

/** The cursor of a job that has handed over its last page. */
const END = '';
const BETWEEN_STEPS_MS = 50;
/** How soon a job goes on whose own process has died. */
const IDLE_MS = 3000;

// A page whose last record was rejected never lands, so the wait for it ends after a minute.
const TAKE = `
  select webhook, which, from_at as "from", to_at as "to", created_at, actor, cursor,
    last_event_key is null or stepped_at < now() - interval '1 minute'
      or exists (select from audit.entries where (event_key, key) = (last_event_key, last_entry_key)) as landed,
    not exists (select from audit.deliveries d where (d.event_key, d.webhook, d.status) = (last_event_key, replays.webhook, 'pending')) as tried
  from audit.replays where id = $1 and status = 'running' for update skip locked`;

/** About a second's work for a slow endpoint. A live event waits behind a page and a half at most. */
function pageSizeFor({ ordered, trigger, maxConcurrency, ratePerSecond }: WebhookState): number {
  const byTurns = ordered || trigger === 'task' ? 20 : maxConcurrency * 4;
  return Math.ceil(Math.min(byTurns, ratePerSecond ?? Infinity, 500));
}

async function hasPending(sql: Sql, webhook: string, count: number): Promise<boolean> {
  const rows = await sql.query(
    `select from audit.deliveries where webhook = $1 and status = 'pending' limit 1 offset $2`,
    [webhook, count],
  );
  return rows.length > 0;
}

/** Feeds each running replay to its webhook a page at a time, and only as fast as its deliveries are tried. */
@Injectable()
export class ReplayRunner extends Worker {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
  ) {
    super();
  }

  protected async turn(): Promise<number> {
    const running = await this.database.query<{ id: string }>(
      `select id from audit.replays where status = 'running'`,
    );
    if (running.length === 0 || (await isRebuilding(this.database))) return IDLE_MS;
    await this.view.sync();
    for (const { id } of running) await this.database.transaction((sql) => this.step(sql, id));
    return BETWEEN_STEPS_MS;
  }

  private async step(sql: Sql, id: string): Promise<unknown> {
    const [job] = await sql.query<Job>(TAKE, [id]);
    if (!job?.landed) return;
    const webhook = this.view.webhook(job.webhook);
    if (!webhook) return sql.query(`update audit.replays set status = 'cancelled' where id = $1`, [id]);
    // Fewer than were counted may have been left, if someone resent some meanwhile.
    if (job.cursor === END)
      return sql.query(`update audit.replays set status = 'completed', total = done where id = $1`, [id]);
    const limit = pageSizeFor(webhook);
    if (webhook.held || webhook.disabled) return;
    // Behind live events that never let up, it still gets a page in for each time through the queue.
    if (!job.tried && (await hasPending(sql, webhook.id, Math.floor(limit / 2)))) return;
    const request = { id, kind: job.which, at: job.createdAt, by: job.actor };
    const { count, records, last, cursor } = await nextStep(
      sql,
      { from: job.from, to: job.to, request, webhook },
      limit,
      job.cursor ?? undefined,
    );
    await publishAll(this.bus, records);
    return sql.query(
      `update audit.replays set (done, total, cursor, last_event_key, last_entry_key, stepped_at) =
       (done + $2, greatest(total, done + $2), $3, $4, $5, now()) where id = $1`,
      [id, count, cursor ?? END, last?.eventKey, last?.key],
    );
  }
}
