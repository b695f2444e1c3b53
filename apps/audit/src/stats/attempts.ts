import { TYPE_OF_ENTRY } from '../events/by-type.js';
import { LATE_ATTEMPTS, PROMPT, PROMPT_ATTEMPTS, STORED_ENTRIES } from '../story/entry-sources.js';

/** The kinds of entry that stats count. */
export const COUNTED_KINDS = ['delivered', 'attempt_failed', 'failed'];
export const IS_COUNTED = `kind in ('${COUNTED_KINDS.join(`', '`)}')`;

/** Such an entry has no duration. Neither has an attempt that a crash interrupted, which says nothing about its webhook. */
const FAILED_BEFORE_REQUEST = `(kind = 'failed' and duration_ms is null and error <> 'interrupted')`;

/**
 * Counts the attempts from one time to another that meet a condition, straight from the log. It gives the columns of
 * `audit.sums` from `at` on, in a row for each duration, and `byType` in a row for each `type` too. The other arguments are
 * SQL, and `span` is what `at` is rounded down to.
 */
export function countedAttempts(
  from: string,
  to: string,
  condition: string,
  span: string,
  byType = false,
): string {
  const type = byType ? ', type' : '';
  const among = (source: string, narrowed = 'true'): string =>
    `select at, account, mailbox, webhook, kind, error, duration_ms${byType ? `, coalesce(${TYPE_OF_ENTRY}, '') as type` : ''} from (${source}) entries
     where at >= ${from} and at < ${to} and ${narrowed} and ${condition}`;
  return `
    select date_trunc(${span}, at) as at, account, mailbox, webhook,
      count(*) filter (where duration_ms is not null or ${FAILED_BEFORE_REQUEST}) as attempts,
      count(*) filter (where kind = 'delivered') as succeeded, count(*) filter (where kind = 'failed') as failed,
      count(*) filter (where ${FAILED_BEFORE_REQUEST}) as failed_before_request,
      duration_ms::text as durations, nullif(count(duration_ms), 0)::text as counts,
      array[duration_ms, duration_ms, duration_ms] as percentiles${type}
    from (
      ${among(PROMPT_ATTEMPTS, `created_at >= ${from} - ${PROMPT.latest} and created_at < ${to} - ${PROMPT.earliest}`)}
      union all ${among(LATE_ATTEMPTS)} union all ${among(STORED_ENTRIES, IS_COUNTED)}
    ) counted group by 1, account, mailbox, webhook, duration_ms${type}`;
}
