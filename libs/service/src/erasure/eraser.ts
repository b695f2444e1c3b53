import type { Database, Migration } from '@hookyard/store';
import { Worker } from '../process/worker.js';
import type { RegistryView } from '../registry/registry-view.js';
import type { Erasure } from './erasures.js';

const IDLE_MS = 3_600_000;

/** The table in which a service notes the erasures that it has carried out. */
export function erasedTable(schema: string): Migration {
  return {
    name: 'Erased1798700000000',
    sql: `create table ${schema}.erased (id text collate "C" primary key)`,
  };
}

/** Purges what is erased from one service's tables. Erasures take turns, so a large one holds up no other. */
export abstract class Eraser extends Worker {
  private readonly arrived: Erasure[] = [];
  private readonly purges = new Map<Erasure, AsyncIterator<void> | undefined>();
  private doneBefore: Set<string> | undefined;

  constructor(
    protected readonly database: Database,
    protected readonly view: RegistryView,
  ) {
    super();
    view.erasures.follow((erasure) => {
      this.arrived.push(erasure);
      this.wake();
    });
  }

  /** Yields after each bounded step. It may be run again from its start at any time. */
  protected abstract purge(erasure: Erasure): AsyncGenerator<void>;

  protected async turn(): Promise<number> {
    const { database, purges } = this;
    const table = `${database.schema}.erased`;
    this.doneBefore ??= new Set(
      (await database.query<{ id: string }>(`select id from ${table}`)).map(({ id }) => id),
    );
    for (const erasure of this.arrived.splice(0))
      if (!this.doneBefore.has(erasure.id)) purges.set(erasure, undefined);
    for (const [erasure, steps = this.purge(erasure)] of purges) {
      if (this.stopped.aborted) break;
      // A generator that throws is over, so the next turn must start a new one.
      purges.set(erasure, undefined);
      if (!(await steps.next()).done) {
        purges.set(erasure, steps);
        continue;
      }
      await database.query(`insert into ${table} values ($1) on conflict do nothing`, [erasure.id]);
      purges.delete(erasure);
    }
    return purges.size > 0 ? 0 : IDLE_MS;
  }
}
