import { setTimeout as sleep } from 'node:timers/promises';
import { Outage, SqlMistake } from '@hookyard/contracts';
import type pg from 'pg';
import {
  EntityMetadataNotFoundError,
  EntityPropertyNotFoundError,
  type EntitySchema,
  QueryFailedError,
  type QueryRunner,
  QueryRunnerAlreadyReleasedError,
  type Repository,
} from 'typeorm';
import { classify, isRefusedWrite } from './classify.js';
import { type Prepared, RESET_PLANNER, SET_PLANNER } from './prepared.js';
import type { ServerWatch } from './server-watch.js';
import type { Sql } from './sql.js';

/** The errors that `classify` knows. Code that uses a repository may also throw its own, which pass unchanged. */
const DATABASE_ERRORS = [
  QueryFailedError,
  QueryRunnerAlreadyReleasedError,
  EntityMetadataNotFoundError,
  EntityPropertyNotFoundError,
];

const CANCEL_EVERY_MS = 100;

/** The statement that last changed each client's planner settings, or null where a rollback may have undone it. */
const planners = new WeakMap<pg.Client, string | null>();

function camelCase<Row>(rows: Record<string, unknown>[]): Row[] {
  const columns = Object.keys(rows[0] ?? {}).map((column) => ({
    column,
    name: column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
  }));
  return rows.map((row) => {
    const renamed: Record<string, unknown> = {};
    for (const { column, name } of columns) renamed[name] = row[column];
    return renamed as Row;
  });
}

/** One connection, from when it is taken out of the pool until it is released. */
export class Connection implements Sql {
  private readonly timer: NodeJS.Timeout | undefined;
  private timedOut = false;
  private signal: AbortSignal | undefined;

  /**
   * The connection is closed when a statement, or the wait between two, takes longer than `timeoutMs`. That fails the
   * statement and keeps the connection out of the pool. Postgres's own timeouts cannot do this for a server that is silent.
   */
  constructor(
    private readonly runner: QueryRunner,
    private readonly client: pg.Client,
    private readonly timeoutMs: number,
    private readonly server: ServerWatch,
    private readonly onMistake: (mistake: SqlMistake) => void,
  ) {
    if (timeoutMs === Infinity) return;
    this.timer = setTimeout(() => {
      this.timedOut = true;
      void client.end();
    }, timeoutMs);
  }

  async query<Row>(statement: string | Prepared, parameters: unknown[] = []): Promise<Row[]> {
    if (typeof statement !== 'string') {
      await this.usePlanner(SET_PLANNER);
      return camelCase(await this.run(() => this.execute(statement, parameters)));
    }
    await this.usePlanner(RESET_PLANNER);
    const { records } = await this.run((runner) => runner.query(statement, parameters, true));
    return camelCase(records as Record<string, unknown>[]);
  }

  async withRepository<Row extends object, Result>(
    entity: EntitySchema<Row>,
    work: (repository: Repository<Row>) => Promise<Result>,
  ): Promise<Result> {
    await this.usePlanner(RESET_PLANNER);
    return this.run((runner) => work(runner.manager.getRepository(entity)));
  }

  /** Makes a call to TypeORM under the timeout, and classifies its error. */
  async run<Result>(call: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    this.signal?.throwIfAborted();
    this.timer?.refresh();
    try {
      return await call(this.runner);
    } catch (error) {
      this.signal?.throwIfAborted();
      if (!DATABASE_ERRORS.some((type) => error instanceof type)) throw error;
      if (this.timedOut) throw new Outage('Postgres', new Error(`no answer in ${this.timeoutMs / 1000} s`));
      if (isRefusedWrite(error)) this.server.leaveConnections();
      const classified = classify(error);
      if (classified instanceof SqlMistake) this.onMistake(classified);
      throw classified;
    } finally {
      this.timer?.refresh();
    }
  }

  async transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      await this.run((runner) => runner.startTransaction());
      const result = await work();
      await this.run((runner) => runner.commitTransaction());
      return result;
    } catch (error) {
      planners.set(this.client, null);
      // A cancel can hit the rollback. The connection is then closed, or its next user would find a failed transaction.
      if (this.runner.isTransactionActive)
        await this.runner.rollbackTransaction().catch(() => void this.client.end());
      throw error;
    }
  }

  /** Runs work whose statements are cancelled once the signal aborts. `cancel` must use another connection. */
  async until<Result>(
    signal: AbortSignal,
    cancel: (backend: number) => Promise<unknown>,
    work: () => Promise<Result>,
  ): Promise<Result> {
    let isOver = false;
    let cancelling: Promise<unknown> | undefined;
    // Postgres ignores a cancel that comes just before its statement, so the cancel is repeated.
    const keepCancelling = async (): Promise<void> => {
      while (!isOver) {
        cancelling = cancel(this.server.backendOf(this.client)).catch(() => undefined);
        await cancelling;
        await sleep(CANCEL_EVERY_MS);
      }
    };
    const onAbort = (): void => void keepCancelling();
    this.signal = signal;
    signal.addEventListener('abort', onAbort);
    try {
      return await work();
    } finally {
      isOver = true;
      signal.removeEventListener('abort', onAbort);
      // The connection is kept until then, or the cancel could hit the next user's statement.
      await cancelling;
    }
  }

  release(): Promise<void> {
    clearTimeout(this.timer);
    // The pool drops a connection that is ending.
    if (!this.server.isReusable(this.client)) void this.client.end();
    return this.runner.release();
  }

  /** Changes the planner's settings, which costs a round trip only between a prepared statement and a plain one. */
  private async usePlanner(settings: string): Promise<void> {
    const current = planners.get(this.client);
    if ((current === undefined ? RESET_PLANNER : current) === settings) return;
    planners.set(this.client, null);
    await this.run((runner) => runner.query(settings));
    planners.set(this.client, settings);
  }

  /** TypeORM cannot name a statement, so a prepared one goes to its driver, and fails with TypeORM's errors. */
  private async execute({ name, text }: Prepared, values: unknown[]): Promise<Record<string, unknown>[]> {
    if (this.runner.isReleased) throw new QueryRunnerAlreadyReleasedError();
    try {
      return (await this.client.query<Record<string, unknown>>({ name, text, values })).rows;
    } catch (error) {
      throw new QueryFailedError(text, values, error as Error);
    }
  }
}
