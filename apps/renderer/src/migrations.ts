import type { Migration } from '@hookyard/store';

export const migrations: Migration[] = [
  {
    name: 'Claims1798600000000',
    sql: `
      create table renderer.claims (
        key uuid primary key,
        place text not null,
        document text,
        digest uuid not null,
        at timestamptz not null default now()
      );`,
  },
];
