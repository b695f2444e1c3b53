import type { Database, Migration } from '@hookyard/store';
import type { Erasure, RegistryView } from '@hookyard/views';
import { Worker } from '../process/worker.js';

const IDLE_MS = 3_600_000;
/**
 * A write that began before its process saw an erasure may end after the purge. An erasure that is newer than this is
 * therefore purged a second time, this much later.
 */
const SETTLED_MS = 60_000;

interface Purge {
  dueAt: number;
  isLast: boolean;
  steps?: AsyncIterator<void>;
}

/** The table in which a service notes the erasures that it has carried out. */
export function erasedTable(schema: string): Migration {
  return {
    name: 'Erased1798700000000',
    sql: `create table ${schema}.erased (id text collate "C" primary key)`,
  };
}

/**
 * Purges what is erased from one service's tables. It takes one step of each erasure in turn, so a large one holds up
 * no other.
 */
export abstract class Eraser extends Worker {
  private readonly erasures: Erasure[] = [];
  /** How many of the erasures have been looked at. */
  private taken = 0;
  private readonly purges = new Map<Erasure, Purge>();
  private doneBefore: Set<string> | undefined;
  private mustStartOver = false;

  constructor(
    protected readonly database: Database,
    protected readonly view: RegistryView,
  ) {
    super();
    view.erasures.follow((erasure) => {
      this.erasures.push(erasure);
      this.wake();
    });
  }

  override onModuleInit(): Promise<void> {
    // A server that lagged has rows again that were purged.
    const startOver = (): void => {
      this.mustStartOver = true;
      this.wake();
    };
    this.database.server.on('resumed', startOver);
    this.stopped.addEventListener('abort', () => this.database.server.off('resumed', startOver));
    return super.onModuleInit();
  }

  /** Deletes what an erasure covers, and yields after each short step. It must be safe to run again from its start. */
  protected abstract purge(erasure: Erasure): AsyncGenerator<void>;

  protected async turn(): Promise<number> {
    const { database, purges } = this;
    const table = `${database.schema}.erased`;
    if (this.mustStartOver) [this.mustStartOver, this.taken, this.doneBefore] = [false, 0, undefined];
    this.doneBefore ??= new Set(
      (await database.query<{ id: string }>(`select id from ${table}`)).map(({ id }) => id),
    );
    for (const erasure of this.erasures.slice(this.taken))
      if (!this.doneBefore.has(erasure.id))
        purges.set(erasure, { dueAt: 0, isLast: Date.now() - Date.parse(erasure.at) > SETTLED_MS });
    this.taken = this.erasures.length;
    let nextAt = Date.now() + IDLE_MS;
    for (const [erasure, purge] of purges) {
      if (this.stopped.aborted) break;
      if (purge.dueAt <= Date.now() && (await this.step(erasure, purge))) {
        if (purge.isLast) {
          await database.query(`insert into ${table} values ($1) on conflict do nothing`, [erasure.id]);
          purges.delete(erasure);
          continue;
        }
        [purge.dueAt, purge.isLast] = [Date.now() + SETTLED_MS, true];
      }
      nextAt = Math.min(nextAt, purge.dueAt);
    }
    return nextAt - Date.now();
  }

  /** Takes the purge's next step, and says whether the purge has ended. */
  private async step(erasure: Erasure, purge: Purge): Promise<boolean> {
    const steps = purge.steps ?? this.purge(erasure);
    // A generator that throws is over, so the next turn must start a new one.
    purge.steps = undefined;
    const { done = false } = await steps.next();
    if (!done) purge.steps = steps;
    return done;
  }
}
