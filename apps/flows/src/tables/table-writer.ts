import { prepared, type Sql } from '@hookyard/store';
import type { TableRecord } from '../entities.js';
import type { TableWrite } from '../steps/run-steps.js';
import { hooksOfFlow, tableStepsOf } from './flow-history.js';
import { keyOf, merge } from './merge.js';
import { writersOf } from './retract.js';
import {
  emptyTable,
  noteRemoval,
  ROW_RECORD_COLUMNS,
  type RowRecord,
  RowStore,
  rowsWith,
  type TableRow,
  tableRowOf,
} from './row-store.js';

export interface HookWrite extends TableWrite {
  /** The hook's sequence number, in order of acceptance. */
  hook: number;
  isRerun: boolean;
}

/** The rows of the table $1 that the hooks in $2 added. */
const ADDED = `unnest($2::bigint[]) as h (seq_of_hook), ${rowsWith('$1', 'added_by', 'seq_of_hook')} found`;
const REPLACED = `${ADDED} where (added_by = any ($3) or coalesce(appended, $4))`;

const DELETE_UNSHARED = prepared(`
  with deleted as (
    delete from flows.rows where ctid = any (array(
      select ctid from ${REPLACED} and hook = added_by and older is null and shadowed is null
    )) returning 1
  ) select from deleted limit 1`);
const SHARED = prepared(`select ${ROW_RECORD_COLUMNS} from ${REPLACED}`);
const UPSERTED_KEYS = prepared(`select key from ${ADDED} where hook <> added_by`);

function rowsOf(writes: HookWrite[]): TableRow[] {
  return writes.flatMap(({ rows, hook, mode }) =>
    rows.map((row) => ({ row, hook, addedBy: hook, appended: mode !== 'upsert' })),
  );
}

function rerunsIn(writes: HookWrite[], mode: HookWrite['mode']): number[] {
  return writes.filter((write) => write.isRerun && write.mode === mode).map(({ hook }) => hook);
}

/** Writes one flow's rows to one table, which the transaction must have locked. No hook undoes what a later one wrote. */
export class TableWriter {
  private readonly store: RowStore;

  constructor(
    private readonly sql: Sql,
    private readonly flow: string,
    private readonly table: TableRecord,
  ) {
    this.store = new RowStore(sql, table);
  }

  /**
   * A hook that runs again replaces the rows that it appended, also if its step has become an upsert since. If its step
   * now appends, it replaces every row that it added. What other hooks have written to those rows stays.
   */
  async retractAppended(writes: HookWrite[]): Promise<void> {
    const [appending, upserting] = [rerunsIn(writes, 'append'), rerunsIn(writes, 'upsert')];
    const hooks = [...new Set([...appending, ...upserting])];
    if (hooks.length === 0) return;
    const parameters = [
      this.table.seq,
      hooks,
      appending,
      upserting.length > 0 && (await this.hasEverAppended()),
    ];
    const deleted = await this.sql.query(DELETE_UNSHARED, parameters);
    const shared = await this.sql.query<RowRecord>(SHARED, parameters);
    await this.store.retract(shared.map(tableRowOf), new Set(hooks));
    if (deleted.length + shared.length > 0) await noteRemoval(this.sql, this.table.seq);
  }

  async append(writes: HookWrite[]): Promise<void> {
    const hooks = rerunsIn(writes, 'append');
    const kept =
      hooks.length === 0
        ? []
        : await this.sql.query<{ key: string | null }>(UPSERTED_KEYS, [this.table.seq, hooks]);
    await this.addOrMerge(kept, writes);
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
    await this.addOrMerge(kept, [latest]);
    return { latest, alone: kept.length === 0 };
  }

  async upsert(writes: HookWrite[], key: string[], newerBy: string | undefined): Promise<void> {
    if (JSON.stringify(key) !== this.table.key) await this.store.rekey(key);
    this.table.newerBy = newerBy ?? null;
    await this.mergeIn(rowsOf(writes));
  }

  /** For the rows that do not record how they were added, the flow's versions decide. */
  private async hasEverAppended(): Promise<boolean> {
    const steps = await tableStepsOf(this.sql, this.flow);
    return steps.some(({ table, mode }) => table === this.table.id && mode !== 'upsert');
  }

  /** Adds rows. A rerun's or an overwrite's row is merged instead if its key is among `kept`, the rows that other hooks have upserted. */
  private async addOrMerge(kept: { key: string | null }[], writes: HookWrite[]): Promise<void> {
    const keys = new Set(kept.map(({ key }) => key).filter((key) => key !== null));
    const isKept = ({ row }: TableRow): boolean =>
      keys.size > 0 && keys.has(keyOf(row, this.store.key) ?? '');
    const late = writes.filter(({ isRerun, mode }) => isRerun || mode === 'overwrite');
    const hooks = new Set(late.map(({ hook }) => hook));
    const rows = rowsOf(writes);
    const merging = new Set(rows.filter((row) => hooks.has(row.hook) && isKept(row)));
    if (merging.size > 0) await this.mergeIn([...merging]);
    await this.store.save(rows.filter((row) => !merging.has(row)));
  }

  private async mergeIn(incoming: TableRow[]): Promise<void> {
    const keyed = incoming.map((next) => ({ next, key: keyOf(next.row, this.store.key) }));
    const rows = await this.store.findByKeys(keyed.map(({ key }) => key));
    const ownHooks = await hooksOfFlow(this.sql, this.flow, [...rows.values()].flatMap(writersOf));
    for (const { next, key } of keyed) {
      ownHooks.add(next.hook);
      const stored = rows.get(key);
      if (!stored) {
        rows.set(key, next);
        continue;
      }
      const { seq, addedBy, appended } = stored;
      // Another flow's hook may be retracted without this one, and so may the hook that appended the row.
      const isOtherWriter = (hook: number): boolean =>
        !ownHooks.has(hook) || (hook === addedBy && appended !== false);
      rows.set(key, {
        seq,
        addedBy,
        appended,
        ...merge(stored, next, this.table.newerBy ?? undefined, isOtherWriter),
      });
    }
    await this.store.save([...rows.values()]);
  }
}
