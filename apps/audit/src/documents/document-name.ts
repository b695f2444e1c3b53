import { unindexed } from '@hookyard/store';

/**
 * A document's id, mailbox and account together can be longer than an entry of a Postgres index may be, so the indexes
 * that find a document hold this hash in place of its account.
 */
export function hashOfAccount(account: string): string {
  return `hashtextextended(${account}, 0)`;
}

/**
 * SQL that compares two names of a document, each a list of id, mailbox and account. The accounts themselves only filter,
 * so that Postgres cannot choose an index on accounts.
 */
export function isSameDocument(columns: string, name: string): string {
  const [id, mailbox, account = ''] = columns.split(', ');
  const [otherId, otherMailbox, otherAccount = ''] = name.split(', ');
  return `(${id}, ${mailbox}, ${hashOfAccount(account)}) = (${otherId}, ${otherMailbox}, ${hashOfAccount(otherAccount)})
    and ${unindexed(`${account} = ${otherAccount}`)}`;
}
