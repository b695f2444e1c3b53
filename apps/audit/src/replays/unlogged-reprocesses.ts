import type { RequestFacts } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import { requestKey } from '../projection/entry-keys.js';

/** Notes a reprocess that has been published, with the key of the entry that it will make in the log. */
export async function noteReprocess(sql: Sql, eventKey: string, { id, at }: RequestFacts): Promise<void> {
  await sql.query('insert into audit.reprocesses values ($1, $2, $3) on conflict do nothing', [
    eventKey,
    requestKey(id),
    at,
  ]);
}

/**
 * Whether a reprocess that an account asked for before a time has yet to reach the log. A replay waits for it, or it would
 * send the same event under a second id. If the renderer rejects a reprocess it never arrives, so the wait has an end.
 */
export async function hasUnloggedReprocess(sql: Sql, account: string, before: string): Promise<boolean> {
  const rows = await sql.query(
    `select from audit.reprocesses r join audit.events e on e.key = r.event_key
     where r.at between now() - interval '10 minutes' and $2 and e.account = $1
       and not exists (select from audit.entries n where (n.event_key, n.key) = (r.event_key, r.entry_key)) limit 1`,
    [account, before],
  );
  return rows.length > 0;
}
