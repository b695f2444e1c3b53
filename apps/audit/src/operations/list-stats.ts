import type { Page, Stats, StatsQuery } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import { type Listing, listPage, type Sql, Where } from '@hookyard/store';

const DAY_MS = 86_400_000;

/** Such an entry has no duration. Neither has an attempt that a crash interrupted, which says nothing about its webhook. */
const FAILED_BEFORE_REQUEST = `(kind = 'failed' and duration_ms is null and error <> 'interrupted')`;

/** Each webhook's attempts in each interval that had any. The range is a day unless it says otherwise. */
export function listStats(sql: Sql, caller: Caller, query: StatsQuery): Promise<Page<Stats>> {
  const from = query.from ?? new Date((query.to ? Date.parse(query.to) : Date.now()) - DAY_MS).toISOString();
  const attempts = caller
    .where()
    .always(`webhook is not null and kind in ('delivered', 'attempt_failed', 'failed')`)
    .given('mailbox = ?', query.mailbox)
    .given('webhook = ?', query.webhook)
    .between('at', { from, to: query.to });
  const percentile = (share: number): string =>
    `percentile_disc(${share}) within group (order by duration_ms)`;
  const groups = query.by === 'webhook' ? 'webhook, account' : 'null::text as webhook, null::text as account';
  const listing: Listing = {
    columns: `at, webhook, account, attempts, succeeded, failed, failed_before_request,
      round(succeeded::numeric / nullif(attempts, 0), 4)::float8 as success_rate, p50_ms, p95_ms, p99_ms`,
    from: `(
      select date_trunc(${attempts.bind(query.interval)}, at) as at, ${groups},
        count(*) filter (where duration_ms is not null or ${FAILED_BEFORE_REQUEST}) as attempts,
        count(*) filter (where ${FAILED_BEFORE_REQUEST}) as failed_before_request,
        count(*) filter (where kind = 'delivered') as succeeded, count(*) filter (where kind = 'failed') as failed,
        ${percentile(0.5)} as p50_ms, ${percentile(0.95)} as p95_ms, ${percentile(0.99)} as p99_ms
      from audit.entries where ${attempts.text} group by 1, 2, 3
    ) intervals`,
    order: [
      ['at', 'timestamptz'],
      [`coalesce(webhook, '')`, 'text'],
    ],
    direction: 'desc',
  };
  return listPage(sql, listing, new Where(attempts.parameters), query);
}
