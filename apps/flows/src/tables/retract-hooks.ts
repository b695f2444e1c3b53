import type { Sql } from '@hookyard/store';
import { mapEach } from '@hookyard/turns';
import { tableEntity, type TableRecord } from '../entities.js';
import type { FlowState } from '../flows/flow-state.js';
import { columnsOf } from '../rows/row.js';
import { hooksOfFlow, tableStepsOf } from './flow-history.js';
import { writersOf } from './retract.js';
import { noteRemoval, ROW_RECORD_COLUMNS, type RowRecord, RowStore, tableRowOf } from './row-store.js';
import { storedRows } from './stored-rows.js';

type ChooseHooks = (hooks: number[]) => Promise<Set<number>>;

async function retractFromTable(sql: Sql, table: TableRecord, choose: ChooseHooks): Promise<void> {
  const store = new RowStore(sql, table);
  let [inUse, changed]: [string[], boolean] = [[], false];
  for await (const page of storedRows<RowRecord>(sql, table.seq, { columns: ROW_RECORD_COLUMNS })) {
    const rows = await store.inTurns(mapEach(page, tableRowOf));
    const hooks = await choose(rows.flatMap(writersOf));
    const affected = new Set(rows.filter((row) => writersOf(row).some((hook) => hooks.has(hook))));
    const kept = [
      ...rows.filter((row) => !affected.has(row)),
      ...(await store.retract([...affected], hooks)),
    ];
    inUse = await store.inTurns(
      columnsOf(
        kept.map(({ row }) => row),
        inUse,
        Infinity,
      ),
    );
    changed ||= affected.size > 0;
  }
  // An overwrite that is forgotten no longer keeps earlier hooks from overwriting the table.
  const overwrittenBy = (await choose([table.overwrittenBy])).size > 0 ? 0 : table.overwrittenBy;
  const used = new Set(inUse);
  const columns = JSON.stringify(
    (JSON.parse(table.columns) as string[]).filter((column) => used.has(column)),
  );
  await sql.withRepository(tableEntity, (tables) =>
    tables.update({ seq: table.seq }, { columns, overwrittenBy }),
  );
  if (changed) await noteRemoval(sql, table.seq);
}

/**
 * Takes what a flow's hooks wrote out of every table that any of its versions writes to, with the columns that no row
 * has any longer. The hooks are those that stand behind the place `queuedAfter` in the flow's queue.
 */
export async function retractHooks(sql: Sql, { id, account }: FlowState, queuedAfter: number): Promise<void> {
  const ids = (await tableStepsOf(sql, id)).map(({ table }) => table);
  // Runs lock their tables in this order too, so the two cannot deadlock.
  const tables = await sql.query<TableRecord>(
    'select * from flows.tables where account = $1 and id = any ($2) order by id for update',
    [account, ids],
  );
  for (const table of tables)
    await retractFromTable(sql, table, (hooks) => hooksOfFlow(sql, id, hooks, queuedAfter));
}
