import type { Sql } from '@hookyard/store';
import type { Notice } from '../notices/notice.js';
import type { Section } from './digest.js';
import { mailDueAt, type MailTimes } from './schedule.js';

export interface Addressee {
  account: string;
  recipient: string;
}

/** How many notices of one kind in one mailbox a mail lists. */
const LISTED = 20;
const UNSENT = 'account = $1 and recipient = $2 and sent_at is null';

/** Times are read relative to Postgres's own clock, which also stamped them. */
const msFromNow = (time: string): string => `(extract(epoch from ${time} - now()) * 1000)::float8`;

const WAITING = `
  select account, recipient,
    ${msFromNow('min(queued_at)')} as oldest_at, ${msFromNow('max(queued_at)')} as newest_at, ${msFromNow('max(retry_at)')} as retry_at,
    (select ${msFromNow('max(sent_at)')} from notifier.notices s
     where (s.account, s.recipient) = (n.account, n.recipient) and sent_at is not null) as last_mail_at
  from notifier.notices n where sent_at is null group by account, recipient`;

/** The recipient whose mail is due first, if any has notices waiting, and in how many milliseconds it is due. */
export async function nextMail(
  sql: Sql,
  quietSeconds: number,
): Promise<(Addressee & { dueInMs: number }) | undefined> {
  const rows = await sql.query<Addressee & MailTimes>(WAITING);
  return rows
    .map(({ account, recipient, ...times }) => ({
      account,
      recipient,
      dueInMs: mailDueAt(times, quietSeconds * 1000),
    }))
    .sort((a, b) => a.dueInMs - b.dueInMs)[0];
}

/**
 * Marks a recipient's waiting notices as sent, and returns them, with the latest change of health last. The caller
 * commits only if the mail goes out.
 */
export async function takeSections(sql: Sql, { account, recipient }: Addressee): Promise<Section[]> {
  const rows = await sql.query<Omit<Section, 'notices'> & { facts: string[] }>(
    `with taken as (update notifier.notices set sent_at = now() where ${UNSENT} returning seq, mailbox, kind, facts)
     select mailbox, kind, count(*), (array_agg(facts order by seq))[:${LISTED}] as facts from taken group by 1, 2
     order by 1, case when starts_with(kind, 'webhook_') then max(seq) else 0 end, 2`,
    [account, recipient],
  );
  return rows.map(({ facts, ...section }) => ({
    notices: facts.map((text) => JSON.parse(text) as Notice),
    ...section,
  }));
}

/** Puts off a mail that could not be sent. The wait starts at the quiet time, and doubles up to five minutes. */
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
