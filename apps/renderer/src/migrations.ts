import { erasedTable } from '@hookyard/platform';
import { type Migration, withoutStatistics } from '@hookyard/store';

export const migrations: Migration[] = [
  {
    name: 'Claims1798600000000',
    sql: `
      create table renderer.claims (
        key uuid primary key,
        -- Stands for the event's account and mailbox, and its topic.
        channel uuid not null,
        type text not null,
        id text not null,
        place text not null,
        document text,
        digest uuid not null,
        first_row bigint,
        at timestamptz not null default now()
      );
      create index on renderer.claims (channel, at);

      create table renderer.tasks (
        key uuid primary key,
        rows bigint not null
      );`,
  },
  {
    name: 'TaskExpiry1798700000000',
    sql: 'alter table renderer.tasks add at timestamptz not null default now()',
  },
  erasedTable('renderer'),
  { name: 'ClaimUse1798700000001', sql: 'alter table renderer.claims add resent_at timestamptz' },
  {
    name: 'FewerStatistics1798700000002',
    sql: withoutStatistics('renderer.claims', 'type id place document digest first_row'),
  },
];
