// `delivery.exhausted` keeps the deliveries that ran out of tries, until their endpoint is back.
import { bytesBefore, prepared, type Sql } from '@hookyard/store';
import { BODY } from '../queue/shared-bodies.js';

export interface Exhausted {
  id: string;
  request: string;
  body: Buffer | null;
}

const PAGE_BYTES = 8 * 2 ** 20;

const WEBHOOKS = prepared(`
  with recursive webhooks as (
    (select webhook from delivery.exhausted order by webhook limit 1)
    union all
    select following.webhook from webhooks w cross join lateral (
      select webhook from delivery.exhausted where webhook > w.webhook order by webhook limit 1
    ) following
  ) select webhook, webhook in (select webhook from delivery.failing where recovers_at is null) as failing from webhooks`);

const OLDEST = prepared(`
  select id, request, ${BODY} as body from (
    select *, ${bytesBefore(BODY, 'seq')} as before
    from delivery.exhausted where webhook = $1 order by seq limit $2
  ) page where before < ${PAGE_BYTES} order by seq`);

const FORGET = prepared('delete from delivery.exhausted where id = any ($1)');
const FORGET_UNCHANGED = prepared(`${FORGET.text} and request = any ($2)`);

export function webhooksWithExhausted(sql: Sql): Promise<{ webhook: string; failing: boolean }[]> {
  return sql.query(WEBHOOKS);
}

/** Up to `limit` of a webhook's deliveries, and fewer if their bodies are large. */
export function oldestExhausted(sql: Sql, webhook: string, limit: number): Promise<Exhausted[]> {
  return sql.query(OLDEST, [webhook, limit]);
}

export async function forgetExhausted(sql: Sql, recoveryKeys: string[]): Promise<void> {
  await sql.query(FORGET, [recoveryKeys]);
}

/** A delivery that has run out of tries again since it was read has another request, and stays. */
export async function forgetResent(sql: Sql, rows: Exhausted[]): Promise<void> {
  await sql.query(FORGET_UNCHANGED, [rows.map(({ id }) => id), rows.map(({ request }) => request)]);
}
