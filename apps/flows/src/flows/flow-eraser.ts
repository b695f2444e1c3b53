import { Eraser } from '@hookyard/platform';
import { Database, drain, forgetHistories } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { FlowChanges } from './flow-changes.js';
import { flowStore, PER_FLOW_TABLES } from './flow-state.js';

/** Removes a deleted account's flows, hooks and tables. Erasing one document removes nothing here, since flows store none. */
@Injectable()
export class FlowEraser extends Eraser {
  constructor(
    database: Database,
    view: RegistryView,
    private readonly changes: FlowChanges,
  ) {
    super(database, view);
  }

  protected async *purge({ account, of }: Erasure): AsyncGenerator<void> {
    if (of) return;
    const { database } = this;
    await this.changes.commit(account, async (sql) => {
      for (const flow of await flowStore.all(sql, account))
        await flowStore.execute(sql, flow, { type: 'delete' }, 'the operator');
    });
    const flows = `flow in (select id from flows.streams where kind = 'flow' and account = $1)`;
    for (const table of PER_FLOW_TABLES) yield* drain(database, table, flows, [account]);
    const owned = 'owner in (select seq from flows.tables where account = $1)';
    yield* drain(database, 'flows.rows', owned, [account]);
    // This waits for a read that is building an index from rows that it had loaded before.
    await database.query('select from flows.tables where account = $1 order by id for update', [account]);
    yield* drain(database, 'flows.keys', `index in (select id from flows.indexes where ${owned})`, [account]);
    await database.query(`delete from flows.indexes where ${owned}`, [account]);
    await database.query('delete from flows.tables where account = $1', [account]);
    yield* forgetHistories(database, database.schema, account);
  }
}
