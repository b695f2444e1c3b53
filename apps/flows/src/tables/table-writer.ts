import { Rowset, type Sql } from '@hookyard/store';
import { tableEntity, type TableRecord } from '../entities.js';
import { rowOf, textOf } from '../rows/row.js';
import type { TableWrite } from '../steps/run-steps.js';
import { keyOf, merge, type VersionedRow } from './merge.js';
import { type StoredRow, storedRows } from './stored-rows.js';

export interface HookWrite extends TableWrite {
  hook: number;
  isRerun: boolean;
}

interface Content {
  hook: number;
  older: string | null;
  cells: string;
}

/** A row that is about to be written. It has a `seq` if it is an update of a stored row. */
type PendingRow = VersionedRow & { addedBy: number; seq?: number };

const CONTENT = { hook: 'bigint', older: 'text', cells: 'text' } as const;
const added = new Rowset<Content & { key: string | null; addedBy: number }>({
  key: 'uuid',
  addedBy: 'bigint',
  ...CONTENT,
});
const changed = new Rowset<Content & { seq: number }>({ seq: 'bigint', ...CONTENT });
const rekeyed = new Rowset<{ seq: number; key: string | null }>({ seq: 'bigint', key: 'uuid' });

function pendingOf(writes: HookWrite[]): PendingRow[] {
  return writes.flatMap(({ rows, hook }) => rows.map((row) => ({ row, hook, addedBy: hook })));
}

function contentOf({ hook, older, row }: VersionedRow): Content {
  return { hook, older: older?.length ? JSON.stringify(older) : null, cells: textOf(row) };
}

function rerunsIn(writes: HookWrite[]): number[] {
  return writes.filter(({ isRerun, mode }) => isRerun && mode === 'append').map(({ hook }) => hook);
}

/** Removes all rows, or only those whose newest write is from the hook `upTo` or an earlier one. */
export async function emptyTable(sql: Sql, table: number, upTo = Number.MAX_SAFE_INTEGER): Promise<void> {
  await sql.query('delete from flows.rows where owner = $1 and hook <= $2', [table, upTo]);
  await sql.withRepository(tableEntity, (tables) => tables.increment({ seq: table }, 'generation', 1));
}

/** Writes rows to one table, which the transaction must have locked. No hook undoes what a later one wrote. */
export class TableWriter {
  private key: string[] | null;

  constructor(
    private readonly sql: Sql,
    private readonly table: TableRecord,
  ) {
    this.key = JSON.parse(table.key ?? 'null') as string[] | null;
  }

  /** A hook that runs again replaces the rows that it added before, but for those that another has changed. */
  async forgetAppended(writes: HookWrite[]): Promise<void> {
    const hooks = rerunsIn(writes);
    if (hooks.length === 0) return;
    await this.sql.query(
      'delete from flows.rows where owner = $1 and added_by = any ($2) and hook = added_by',
      [this.table.seq, hooks],
    );
  }

  async append(writes: HookWrite[]): Promise<void> {
    const hooks = rerunsIn(writes);
    const kept =
      hooks.length === 0
        ? []
        : await this.sql.query<{ key: string | null }>(
            'select key from flows.rows where owner = $1 and added_by = any ($2) and hook <> added_by',
            [this.table.seq, hooks],
          );
    await this.addBeside(kept, writes);
  }

  /** Returns the write that took effect, if any, and whether its rows are now the only ones. */
  async overwrite(writes: HookWrite[]): Promise<{ latest: HookWrite; alone: boolean } | undefined> {
    const latest = writes.reduce((best, write) => (write.hook >= best.hook ? write : best));
    if (latest.hook < this.table.overwrittenBy) return undefined;
    this.table.overwrittenBy = latest.hook;
    await emptyTable(this.sql, this.table.seq, latest.hook);
    const kept = await this.sql.query<{ key: string | null }>(
      'select distinct key from flows.rows where owner = $1',
      [this.table.seq],
    );
    await this.addBeside(kept, [latest]);
    return { latest, alone: kept.length === 0 };
  }

  async upsert(writes: HookWrite[], key: string[], newerBy: string | undefined): Promise<void> {
    if (JSON.stringify(key) !== this.table.key) await this.rekey(key);
    await this.mergeIn(pendingOf(writes), newerBy);
  }

  /** Adds rows, but merges those that later hooks have upserted meanwhile. */
  private async addBeside(kept: { key: string | null }[], writes: HookWrite[]): Promise<void> {
    const keys = new Set(kept.map(({ key }) => key).filter((key) => key !== null));
    const isKept = ({ row }: PendingRow): boolean => keys.size > 0 && keys.has(keyOf(row, this.key) ?? '');
    const late = writes.filter(({ isRerun, mode }) => isRerun || mode === 'overwrite');
    const hooks = new Set(late.map(({ hook }) => hook));
    const pending = pendingOf(writes);
    const merging = new Set(pending.filter((version) => hooks.has(version.hook) && isKept(version)));
    if (merging.size > 0) await this.mergeIn([...merging], undefined);
    await this.insert(pending.filter((version) => !merging.has(version)));
  }

  private async mergeIn(versions: PendingRow[], newerBy: string | undefined): Promise<void> {
    const incoming = versions.map((version) => ({ version, rowKey: keyOf(version.row, this.key) }));
    // Appended rows may share a key, and then the oldest is updated. Ordering by `seq + 0` keeps the plan on the key's index.
    const found = await this.sql.query<StoredRow & Content & { key: string; addedBy: number }>(
      `select s.* from unnest($2::uuid[]) as k (key) cross join lateral (
         select seq, key, added_by, hook, older, cells from flows.rows where owner = $1 and key = k.key order by seq + 0 limit 1
       ) s`,
      [this.table.seq, [...new Set(incoming.map(({ rowKey }) => rowKey))]],
    );
    const rows = new Map<string | null, PendingRow>(
      found.map(({ key, seq, addedBy, hook, older, cells }) => [
        key,
        { seq, addedBy, hook, older: JSON.parse(older ?? '[]') as VersionedRow['older'], row: rowOf(cells) },
      ]),
    );
    for (const { version, rowKey } of incoming) {
      const stored = rows.get(rowKey);
      rows.set(
        rowKey,
        stored ? { seq: stored.seq, addedBy: stored.addedBy, ...merge(stored, version, newerBy) } : version,
      );
    }
    const updates = [...rows.values()].flatMap((row) =>
      row.seq === undefined ? [] : [{ seq: row.seq, ...contentOf(row) }],
    );
    if (updates.length > 0) {
      await this.sql.query(
        `update flows.rows w set hook = r.hook, older = r.older, cells = r.cells, written_at = clock_timestamp()
         from ${changed.table} where (w.owner, w.seq) = ($5, r.seq)`,
        [...changed.parameters(updates), this.table.seq],
      );
    }
    await this.insert([...rows.values()].filter(({ seq }) => seq === undefined));
  }

  private async insert(versions: PendingRow[]): Promise<void> {
    if (versions.length === 0) return;
    const rows = versions.map((version) => ({
      key: keyOf(version.row, this.key),
      addedBy: version.addedBy,
      ...contentOf(version),
    }));
    await this.sql.query(
      `insert into flows.rows (owner, ${added.names}) select $6, ${added.names} from ${added.table} order by n`,
      [...added.parameters(rows), this.table.seq],
    );
  }

  /** Computes every row's key anew, so that an upsert also finds rows that were appended, or upserted by other columns. */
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
