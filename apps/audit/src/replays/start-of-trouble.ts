import { Problem, type Replay, type WebhookState } from '@hookyard/contracts';
import type { Pool } from '@hookyard/store';
import { inIndexOrder } from '../events/by-index.js';

/**
 * Requests overlap, so a failure can come a little before the last success. And an event that was accepted a little before
 * the webhook was disabled may have been rendered after it.
 */
const MARGIN = `interval '1 minute'`;

const IS_REAL = `webhook = $1 and coalesce(request, '') not like 'test%'`;

const START = `
  select least($2::timestamptz - ${MARGIN}, (
    select min(changed_at) from audit.deliveries where ${IS_REAL} and status = 'failed' and changed_at >= coalesce((
      select changed_at from audit.deliveries
      where ${IS_REAL} and status = 'succeeded' and created_at <= $2 and changed_at <= $2 order by created_at desc limit 1
    ) - ${MARGIN}, '-infinity')
  )) as at`;

/**
 * Where a replay that names no `from` starts: at the first failure since the last success before the webhook was last
 * disabled, or at the disabling if nothing had failed.
 */
export async function startOfTrouble(
  pool: Pool,
  which: Replay['which'],
  webhook: WebhookState,
): Promise<string> {
  const { id, disabledAt, createdAt } = webhook;
  if (which !== 'undelivered') throw Problem.field('/from', 'This field is required.');
  if (disabledAt === undefined)
    throw Problem.field('/from', 'Give a time. There is no record of when this webhook was disabled.');
  const [start] = await pool.transaction((sql) =>
    inIndexOrder(sql, () => sql.query<{ at: string }>(START, [id, disabledAt])),
  );
  return start && start.at > createdAt ? start.at : createdAt;
}
