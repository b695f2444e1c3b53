import type { Caller } from '@hookyard/platform';
import type { Sql } from '@hookyard/store';

/** Up to two of the accounts that the caller may see, and that have this document in the log. */
export async function accountsWithDocument(
  sql: Sql,
  caller: Caller,
  mailbox: string,
  id: string,
): Promise<string[]> {
  const where = caller.where().given('document = ?', id).given('mailbox = ?', mailbox);
  const rows = await sql.query<{ account: string }>(
    `select distinct account from (select account from audit.events where ${where.text} offset 0) events limit 2`,
    where.parameters,
  );
  return rows.map(({ account }) => account);
}
