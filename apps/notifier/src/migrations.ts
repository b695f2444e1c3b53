import { checkpointTables, erasedTable } from '@hookyard/platform';
import type { Migration } from '@hookyard/store';

export const migrations: Migration[] = [
  {
    name: 'Notices1798600000000',
    sql: `
      -- A row for each notice and recipient. Sent ones stay, so that a record that comes again is not mailed again.
      create table notifier.notices (
        id uuid,
        recipient text,
        seq bigint generated always as identity,
        account text not null,
        mailbox text not null,
        kind text not null,
        facts text not null,
        queued_at timestamptz not null default now(),
        failures int not null default 0,
        retry_at timestamptz,
        sent_at timestamptz,
        primary key (id, recipient)
      );
      create index on notifier.notices (account, recipient, seq) where sent_at is null;
      create index on notifier.notices (account, recipient, sent_at) where sent_at is not null;`,
  },
  erasedTable('notifier'),
  checkpointTables('notifier'),
];
