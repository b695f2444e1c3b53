import { Readable } from 'node:stream';
import {
  type ExportQuery,
  type Page,
  type PageQuery,
  Problem,
  type RowsQuery,
  type Table,
  type TableDetail,
} from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import type { Caller } from '@hookyard/platform';
import { Database, type Listing, listPage, type Sql } from '@hookyard/store';
import { takeTurns } from '@hookyard/turns';
import { Injectable, StreamableFile } from '@nestjs/common';
import { tableEntity, type TableRecord } from '../entities.js';
import { csvHeader, csvLines } from './csv.js';
import { pageOfRows } from './page-of-rows.js';
import { emptyTable } from './row-store.js';
import { TableReader } from './table-reader.js';

const FOR_UPDATE = { mode: 'pessimistic_write' } as const;

const listing: Listing = {
  columns: 'seq, id, account, columns, generation, created_at',
  from: 'flows.tables',
  order: [['seq', 'bigint']],
  direction: 'asc',
};

function tableOf({ id, account, columns, createdAt }: TableRecord): Table {
  return { id, account, columns: JSON.parse(columns) as string[], createdAt };
}

async function find(
  sql: Sql,
  { account }: Caller,
  id: string,
  lock?: typeof FOR_UPDATE,
): Promise<TableRecord> {
  const table = await sql.withRepository(tableEntity, (tables) =>
    tables.findOne({ where: { account, id }, lock }),
  );
  if (!table) throw Problem.notFound('table', id);
  return table;
}

@Injectable()
export class Tables {
  constructor(private readonly database: Database) {}

  async list(caller: Caller, query: PageQuery): Promise<Page<Table>> {
    const { items, next } = await listPage<TableRecord>(
      caller.reads(this.database),
      listing,
      caller.where(),
      query,
    );
    return { items: items.map(tableOf), next };
  }

  async get(caller: Caller, id: string): Promise<TableDetail> {
    const table = await find(caller.reads(this.database), caller, id);
    const [counted] = await caller
      .reads(this.database)
      .query<{ rows: number }>('select count(*) as rows from flows.rows where owner = $1', [table.seq]);
    return { ...tableOf(table), rows: counted?.rows ?? 0 };
  }

  async rows(caller: Caller, id: string, query: RowsQuery): Promise<Page<Json>> {
    const pool = caller.reads(this.database);
    return pageOfRows(pool, await find(pool, caller, id), query, caller.signal);
  }

  async export(caller: Caller, id: string, query: ExportQuery): Promise<StreamableFile> {
    const [table] = await caller
      .reads(this.database)
      .query<TableRecord & { last: number | null }>(
        `select ${listing.columns}, (select max(seq) from flows.rows where owner = t.seq) as last from flows.tables t where account = $1 and id = $2`,
        [caller.account, id],
      );
    if (!table) throw Problem.notFound('table', id);
    const name = encodeURIComponent(`${id}.${query.format}`).replace(/['()*]/g, '_');
    return new StreamableFile(Readable.from(this.lines(caller, table, query), { objectMode: false }), {
      type: query.format === 'csv' ? 'text/csv; charset=utf-8' : 'application/x-ndjson',
      disposition: `attachment; filename*=UTF-8''${name}`,
    });
  }

  /** Removes all rows. The table and its columns stay. */
  empty(caller: Caller, id: string): Promise<void> {
    return caller
      .writes(this.database)
      .transaction(async (sql) => emptyTable(sql, (await find(sql, caller, id, FOR_UPDATE)).seq));
  }

  delete(caller: Caller, id: string): Promise<void> {
    return caller.writes(this.database).transaction(async (sql) => {
      const { seq } = await find(sql, caller, id, FOR_UPDATE);
      await emptyTable(sql, seq);
      await sql.query('delete from flows.indexes where owner = $1', [seq]);
      await sql.withRepository(tableEntity, (tables) => tables.delete({ seq }));
    });
  }

  /** Streams the rows that the table had when the export began. No connection is held between pages, however slow the reader is. */
  private async *lines(
    caller: Caller,
    table: TableRecord & { last: number | null },
    query: ExportQuery,
  ): AsyncGenerator<string> {
    const { columns } = tableOf(table);
    if (query.format === 'csv') yield csvHeader(columns);
    const [pool, { signal }] = [caller.reads(this.database), caller];
    for await (const page of new TableReader(
      pool,
      table,
      { ...query, through: table.last ?? 0 },
      signal,
    ).inOrderOfWriting()) {
      if (query.format === 'csv') yield await takeTurns(table.account, csvLines(columns, page), signal);
      else yield page.map(({ cells }) => `${cells}\n`).join('');
    }
    const { seq, generation } = table;
    const isWhole = await pool.withRepository(tableEntity, (tables) => tables.existsBy({ seq, generation }));
    // Breaking off tells the reader that the file is not whole, which an early end would not.
    if (!isWhole) throw new Error('The table was emptied, overwritten or rerun during its export.');
  }
}
