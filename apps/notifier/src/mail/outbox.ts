import type { Sql } from '@hookyard/store';
import type { Notice } from '../notices/notice.js';
import type { Section } from './digest.js';

export interface Addressee {
  account: string;
  recipient: string;
}

const LISTED = 20;
const UNSENT = 'account = $1 and recipient = $2 and sent_at is null';

/**
 * Who has notices waiting, and in how many milliseconds their mail is due. That is once none has come for the quiet
 * time, or the oldest has waited 60 times that, but never within 6 times that of their last mail.
 */
export function waiting(sql: Sql, quietSeconds: number): Promise<(Addressee & { dueInMs: number })[]> {
  return sql.query(
    `select account, recipient, (extract(epoch from greatest(
       least(max(queued_at) + $1::interval, min(queued_at) + 60 * $1::interval),
       (select max(sent_at) from notifier.notices s where (s.account, s.recipient) = (n.account, n.recipient) and sent_at is not null) + 6 * $1::interval,
       max(retry_at)
     ) - now()) * 1000)::float8 as due_in_ms
     from notifier.notices n where sent_at is null group by account, recipient order by due_in_ms`,
    [`${quietSeconds} seconds`],
  );
}

/** Marks all that waits as sent and returns it. The caller's transaction commits that only if the mail goes out. */
export async function takeSections(sql: Sql, { account, recipient }: Addressee): Promise<Section[]> {
  const rows = await sql.query<Omit<Section, 'notices'> & { facts: string[] }>(
    `with taken as (update notifier.notices set sent_at = now() where ${UNSENT} returning seq, mailbox, kind, facts)
     select mailbox, kind, count(*), (array_agg(facts order by seq))[:${LISTED}] as facts from taken group by 1, 2 order by 1, 2`,
    [account, recipient],
  );
  return rows.map(({ facts, ...section }) => ({
    notices: facts.map((text) => JSON.parse(text) as Notice),
    ...section,
  }));
}

/** The wait doubles from the quiet time to five minutes. */
export async function postpone(
  sql: Sql,
  { account, recipient }: Addressee,
  quietSeconds: number,
): Promise<void> {
  await sql.query(
    `update notifier.notices set failures = failures + 1, retry_at = now() + least($3 * 2 ^ least(failures, 10), 300) * interval '1 second'
     where ${UNSENT}`,
    [account, recipient, quietSeconds],
  );
}
