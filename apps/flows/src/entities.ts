import { defineEntity } from '@hookyard/store';

export interface VersionRecord {
  flow: string;
  version: number;
  /** The steps as JSON text, which keeps the digits in their conditions. */
  steps: string;
  actor: string;
}

export const versionEntity = defineEntity<VersionRecord>('versions', {
  flow: { type: 'text', primary: true },
  version: { type: 'int', primary: true },
  steps: 'text',
  actor: 'text',
});

/** A user's table, without its rows. */
export interface TableRecord {
  seq: number;
  account: string;
  id: string;
  /** The names of its columns, as a JSON array. */
  columns: string;
  /** The key columns of its latest upsert, as a JSON array. */
  key: string | null;
  /** The `newerBy` column of its latest upsert. */
  newerBy: string | null;
  /** The sequence number of the latest hook that overwrote the table. */
  overwrittenBy: number;
  /** Rises whenever rows are removed, so that an export which is under way can tell. */
  generation: number;
  createdAt: string;
}

export const tableEntity = defineEntity<TableRecord>('tables', {
  seq: { type: 'bigint', primary: true },
  account: 'text',
  id: 'text',
  columns: 'text',
  key: { type: 'text', nullable: true },
  newerBy: { type: 'text', nullable: true },
  overwrittenBy: 'bigint',
  generation: 'int',
  createdAt: 'timestamptz',
});

export const entities = [versionEntity, tableEntity];
