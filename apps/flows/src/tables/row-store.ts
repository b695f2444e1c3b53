import { exactly, prepared, Rowset, type Sql } from '@hookyard/store';
import { tableEntity, type TableRecord } from '../entities.js';
import { rowOf, textOf } from '../rows/row.js';
import { keyOf, type VersionedRow } from './merge.js';
import { retract } from './retract.js';
import { type StoredRow, storedRows } from './stored-rows.js';

/** A row with the facts about how it came into its table. It has a `seq` once it is stored. */
export interface TableRow extends VersionedRow {
  seq?: number;
  addedBy: number;
  /** Whether an append or an overwrite added it. Null if that was not recorded. */
  appended: boolean | null;
}

/** The columns of `flows.rows` that change when a row is updated. */
interface Content {
  key: string | null;
  hook: number;
  older: string | null;
  shadowed: string | null;
  cells: string;
}

export type RowRecord = StoredRow & Content & Pick<TableRow, 'addedBy' | 'appended'>;

export const ROW_RECORD_COLUMNS = 'seq, cells, key, added_by, appended, hook, older, shadowed';

const CONTENT = { key: 'uuid', hook: 'bigint', older: 'text', shadowed: 'text', cells: 'text' } as const;
const added = new Rowset<Omit<RowRecord, 'seq'>>({ addedBy: 'bigint', appended: 'boolean', ...CONTENT });
const changed = new Rowset<Content & { seq: number }>({ seq: 'bigint', ...CONTENT });
const rekeyed = new Rowset<{ seq: number; key: string | null }>({ seq: 'bigint', key: 'uuid' });

/**
 * SQL for a lateral subquery of the rows of one table that have a value in an indexed column. Every index of `flows.rows`
 * starts with the table, so only the order tells Postgres which one to read.
 */
export function rowsWith(table: string, column: 'seq' | 'key' | 'added_by', value: string): string {
  return `lateral (select ctid, ${ROW_RECORD_COLUMNS} from flows.rows where owner = ${table} and ${exactly(column, value)} order by ${column})`;
}

// Appended rows may share a key, and then the oldest is updated.
const FIND_BY_KEYS = prepared(`
  select oldest.* from unnest($2::uuid[]) as k (key) cross join lateral (
    select ${ROW_RECORD_COLUMNS} from ${rowsWith('$1', 'key', 'k.key')} found order by seq limit 1
  ) oldest`);

const INSERT = prepared(`
  insert into flows.rows (owner, ${added.names}) select $8, ${added.names} from ${added.table} order by n`);

const UPDATE = prepared(`
  update flows.rows w set (key, hook, older, shadowed, cells, written_at) = (r.key, r.hook, r.older, r.shadowed, r.cells, clock_timestamp())
  from ${changed.table}, ${rowsWith('$7', 'seq', 'r.seq')} found where w.ctid = found.ctid`);

const REKEY = prepared(`
  update flows.rows w set key = r.key from ${rekeyed.table}, ${rowsWith('$3', 'seq', 'r.seq')} found where w.ctid = found.ctid`);

const DELETE = prepared(`
  delete from flows.rows w using unnest($2::bigint[]) as r (seq), ${rowsWith('$1', 'seq', 'r.seq')} found where w.ctid = found.ctid`);

export function tableRowOf({
  seq,
  addedBy,
  appended,
  hook,
  older,
  shadowed,
  cells,
}: RowRecord): TableRow & { seq: number } {
  return {
    seq,
    addedBy,
    appended,
    hook,
    older: JSON.parse(older ?? '[]') as VersionedRow['older'],
    shadowed: JSON.parse(shadowed ?? '[]') as VersionedRow['shadowed'],
    row: rowOf(cells),
  };
}

/** Makes the exports of a table that are under way break off, since they may now lack rows. */
export async function noteRemoval(sql: Sql, table: number): Promise<void> {
  await sql.withRepository(tableEntity, (tables) => tables.increment({ seq: table }, 'generation', 1));
}

/** Removes all rows, or only those whose newest write is from the hook `upTo` or an earlier one. */
export async function emptyTable(sql: Sql, table: number, upTo = Number.MAX_SAFE_INTEGER): Promise<void> {
  await sql.query('delete from flows.rows where owner = $1 and hook <= $2', [table, upTo]);
  await noteRemoval(sql, table);
}

/** The statements on the rows of one table, which the transaction must have locked. */
export class RowStore {
  /** The columns that the rows' keys are made of. */
  key: string[] | null;

  constructor(
    private readonly sql: Sql,
    private readonly table: TableRecord,
  ) {
    this.key = JSON.parse(table.key ?? 'null') as string[] | null;
  }

  /** The row that an upsert updates, for each of these keys that has one. */
  async findByKeys(keys: (string | null)[]): Promise<Map<string | null, TableRow>> {
    const found = await this.sql.query<RowRecord>(FIND_BY_KEYS, [this.table.seq, [...new Set(keys)]]);
    return new Map(found.map((record) => [record.key, tableRowOf(record)]));
  }

  /** Updates the rows that have a `seq`, and adds the others, in order. */
  async save(rows: TableRow[]): Promise<void> {
    const updates = rows.flatMap((row) =>
      row.seq === undefined ? [] : [{ seq: row.seq, ...this.contentOf(row) }],
    );
    const inserts = rows
      .filter(({ seq }) => seq === undefined)
      .map((row) => ({ addedBy: row.addedBy, appended: row.appended, ...this.contentOf(row) }));
    if (updates.length > 0) await this.sql.query(UPDATE, [...changed.parameters(updates), this.table.seq]);
    if (inserts.length > 0) await this.sql.query(INSERT, [...added.parameters(inserts), this.table.seq]);
  }

  /** Takes what these hooks wrote out of these rows, and deletes the rows that leaves empty. Returns the rows that stay. */
  async retract(rows: (TableRow & { seq: number })[], hooks: ReadonlySet<number>): Promise<TableRow[]> {
    const [kept, deleted]: [TableRow[], number[]] = [[], []];
    for (const stored of rows) {
      const rest = retract(stored, hooks, this.key);
      if (rest) kept.push({ ...stored, ...rest });
      else deleted.push(stored.seq);
    }
    if (deleted.length > 0) await this.sql.query(DELETE, [this.table.seq, deleted]);
    await this.save(kept);
    return kept;
  }

  /** Computes every row's key anew, so that an upsert also finds rows that were appended, or upserted by other columns. */
  async rekey(key: string[]): Promise<void> {
    [this.key, this.table.key] = [key, JSON.stringify(key)];
    for await (const page of storedRows(this.sql, this.table.seq, {})) {
      const keys = page.map(({ seq, cells }) => ({ seq, key: keyOf(rowOf(cells), key) }));
      await this.sql.query(REKEY, [...rekeyed.parameters(keys), this.table.seq]);
    }
  }

  private contentOf({ hook, older, shadowed, row }: VersionedRow): Content {
    return {
      key: keyOf(row, this.key),
      hook,
      older: older?.length ? JSON.stringify(older) : null,
      shadowed: shadowed?.length ? JSON.stringify(shadowed) : null,
      cells: textOf(row),
    };
  }
}
