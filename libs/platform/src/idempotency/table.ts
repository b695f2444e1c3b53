import type { Migration } from '@hookyard/store';

/** The table in which a service keeps what came of the requests that had an `Idempotency-Key`. */
export function idempotencyTable(schema: string): Migration {
  return {
    name: 'Idempotency1798800000000',
    sql: `
      create table ${schema}.idempotency (
        id text collate "C",
        -- What the request committed, or what it answered.
        stage text,
        sealed text not null,
        at timestamptz not null default now(),
        primary key (id, stage)
      );
      create index on ${schema}.idempotency (at)`,
  };
}
