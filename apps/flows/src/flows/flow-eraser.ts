import { Eraser } from '@hookyard/platform';
import { Database, drain, forgetHistories } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { Changes } from './changes.js';
import { flowStore, TABLES_OF_A_FLOW } from './flow-state.js';

/** Removes a deleted account's flows, hooks and tables. Flows know nothing of documents. */
@Injectable()
export class FlowEraser extends Eraser {
  constructor(
    database: Database,
    view: RegistryView,
    private readonly changes: Changes,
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
    for (const table of TABLES_OF_A_FLOW) yield* drain(database, table, flows, [account]);
    yield* drain(database, 'flows.rows', 'owner in (select seq from flows.tables where account = $1)', [
      account,
    ]);
    await database.query('delete from flows.tables where account = $1', [account]);
    yield* forgetHistories(database, database.schema, account);
  }
}
