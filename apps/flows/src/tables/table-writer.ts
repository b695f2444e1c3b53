import { Rowset, type Sql } from '@hookyard/store';
import { rowOf, textOf } from '../rows/row.js';
import type { TableWrite } from '../steps/run-steps.js';
import { keyOf, merge, type Versioned } from './merge.js';
import { type StoredRow, storedRows } from './stored-rows.js';

export interface Write extends TableWrite {
  hook: number;
  isRerun: boolean;
}

export interface TableRow {
  seq: number;
  id: string;
  /** JSON text, like `key`. */
  columns: string;
  key: string | null;
  overwrittenBy: number;
}

const added = new Rowset<{ key: string | null; hook: number; cells: string }>({
  key: 'uuid',
  hook: 'bigint',
  cells: 'text',
});
const changed = new Rowset<{ seq: number; hook: number; cells: string }>({
  seq: 'bigint',
  hook: 'bigint',
  cells: 'text',
});
const rekeyed = new Rowset<{ seq: number; key: string | null }>({ seq: 'bigint', key: 'uuid' });

function versionsOf(writes: Write[]): Versioned[] {
  return writes.flatMap(({ rows, hook }) => rows.map((row) => ({ row, hook })));
}

export async function emptyTable(sql: Sql, table: number): Promise<void> {
  await sql.query('delete from flows.rows where owner = $1', [table]);
  await sql.query('update flows.tables set generation = generation + 1 where seq = $1', [table]);
}

/** Writes rows to one table, whose own row the transaction has locked. */
export class TableWriter {
  private key: string[] | null;

  constructor(
    private readonly sql: Sql,
    private readonly table: TableRow,
  ) {
    this.key = JSON.parse(table.key ?? 'null') as string[] | null;
  }

  /** A hook that runs again replaces the rows that it added before. */
  async forgetAppended(writes: Write[]): Promise<void> {
    const hooks = writes.filter(({ isRerun, mode }) => isRerun && mode === 'append').map(({ hook }) => hook);
    if (hooks.length > 0)
      await this.sql.query('delete from flows.rows where owner = $1 and hook = any ($2)', [
        this.table.seq,
        hooks,
      ]);
  }

  append(writes: Write[]): Promise<void> {
    return this.insert(versionsOf(writes));
  }

  /** Only the latest hook's rows stand, also against a rerun of an earlier one. Returns that write, if it is here. */
  async overwrite(writes: Write[]): Promise<Write | undefined> {
    const latest = writes.reduce((best, write) => (write.hook >= best.hook ? write : best));
    if (latest.hook < this.table.overwrittenBy) return undefined;
    this.table.overwrittenBy = latest.hook;
    await emptyTable(this.sql, this.table.seq);
    await this.append([latest]);
    return latest;
  }

  async upsert(writes: Write[], key: string[], newerBy: string | undefined): Promise<void> {
    if (JSON.stringify(key) !== this.table.key) await this.rekey(key);
    const incoming = versionsOf(writes).map((version) => ({ version, rowKey: keyOf(version.row, key) }));
    // Of appended rows with one key, the oldest. Adding 0 keeps the plan on the key's index.
    const found = await this.sql.query<StoredRow & { key: string; hook: number }>(
      `select s.* from unnest($2::uuid[]) as k (key) cross join lateral (
         select seq, key, hook, cells from flows.rows where owner = $1 and key = k.key order by seq + 0 limit 1
       ) s`,
      [this.table.seq, [...new Set(incoming.map(({ rowKey }) => rowKey))]],
    );
    const rows = new Map<string | null, Versioned & { seq?: number }>(
      found.map(({ key: rowKey, seq, hook, cells }) => [rowKey, { seq, hook, row: rowOf(cells) }]),
    );
    for (const { version, rowKey } of incoming) {
      const stored = rows.get(rowKey);
      rows.set(rowKey, stored ? { seq: stored.seq, ...merge(stored, version, newerBy) } : version);
    }
    const updates = [...rows.values()].flatMap(({ seq, hook, row }) =>
      seq === undefined ? [] : [{ seq, hook, cells: textOf(row) }],
    );
    if (updates.length > 0) {
      await this.sql.query(
        `update flows.rows w set hook = r.hook, cells = r.cells, written_at = clock_timestamp() from ${changed.table} where (w.owner, w.seq) = ($4, r.seq)`,
        [...changed.parameters(updates), this.table.seq],
      );
    }
    await this.insert([...rows.values()].filter(({ seq }) => seq === undefined));
  }

  private async insert(versions: Versioned[]): Promise<void> {
    if (versions.length === 0) return;
    const rows = versions.map(({ row, hook }) => ({ key: keyOf(row, this.key), hook, cells: textOf(row) }));
    await this.sql.query(
      `insert into flows.rows (owner, ${added.names}) select $4, ${added.names} from ${added.table} order by n`,
      [...added.parameters(rows), this.table.seq],
    );
  }

  /** So that an upsert also finds rows that were appended, or upserted by other columns. */
  private async rekey(key: string[]): Promise<void> {
    [this.key, this.table.key] = [key, JSON.stringify(key)];
    for await (const page of storedRows(this.sql, this.table.seq, {})) {
      await this.sql.query(
        `update flows.rows w set key = r.key from ${rekeyed.table} where (w.owner, w.seq) = ($3, r.seq)`,
        [
          ...rekeyed.parameters(page.map(({ seq, cells }) => ({ seq, key: keyOf(rowOf(cells), key) }))),
          this.table.seq,
        ],
      );
    }
  }
}
