import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import pg from 'pg';
import {
  DataSource,
  type EntitySchema,
  type MigrationInterface,
  MigrationExecutor,
  type QueryRunner,
  type Repository,
} from 'typeorm';
import { classify, lock, type Sql, sqlOn } from './sql.js';

export interface Migration {
  /** Ends in the 13-digit time that TypeORM orders migrations by. */
  name: string;
  sql: string;
}

/** A process that freezes inside a transaction must not keep its locks from the others for longer. */
const IDLE_IN_TRANSACTION_MS = 20_000;
const QUERY_MS = 60_000;

const { builtins } = pg.types;
const types = new pg.TypeOverrides();
types.setTypeParser(builtins.INT8, Number);
// Connections are in UTC, so this is `2026-03-01 09:30:00.5+00`.
types.setTypeParser(
  builtins.TIMESTAMPTZ,
  (text) => `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, -3).padEnd(3, '0').slice(0, 3)}Z`,
);
types.setTypeParser(builtins.UUID, (text) => text.replaceAll('-', ''));

function rethrow(error: unknown): Promise<never> {
  return Promise.reject(classify(error));
}

function forTypeorm({ name, sql }: Migration): new () => MigrationInterface {
  return class {
    name = name;
    up = (runner: QueryRunner): Promise<unknown> => runner.query(sql);
    down = (): Promise<never> => Promise.reject(new Error('Migrations only go forward.'));
  };
}

/** One service's schema, and its pool of connections. */
export class Database implements Sql {
  /** This pool's `application_name`. It is in `pg_stat_activity` for as long as the process lives. */
  readonly name: string;
  private readonly source: DataSource;

  constructor(
    url: string,
    readonly schema: string,
    migrations: Migration[],
    entities: EntitySchema[] = [],
  ) {
    this.name = `hookyard.${schema}.${randomBytes(6).toString('hex')}`;
    this.source = new DataSource({
      type: 'postgres',
      url,
      schema,
      migrations: migrations.map(forTypeorm),
      entities,
      poolSize: 8,
      connectTimeoutMS: 5000,
      installExtensions: false,
      // The pool drops a broken connection by itself, and the next query says so if Postgres is still away.
      poolErrorHandler: () => undefined,
      extra: {
        types,
        min: 1,
        keepAlive: true,
        keepAliveInitialDelayMillis: 10_000,
        onConnect: this.prepare.bind(this),
      },
    });
  }

  async connect(): Promise<void> {
    await this.source.initialize().catch(rethrow);
  }

  /** Connects and migrates. Instances that start together take turns. */
  async open(): Promise<void> {
    await this.connect();
    await this.inTransaction(async (runner) => {
      await lock(sqlOn(runner), `migrate.${this.schema}`);
      if (!(await runner.hasSchema(this.schema))) await runner.createSchema(this.schema);
      await new MigrationExecutor(this.source, runner).executePendingMigrations();
    }, Infinity);
  }

  async query<Row>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return this.onConnection((runner) => sqlOn(runner).query<Row>(text, parameters), QUERY_MS);
  }

  withRepository<Row extends object, Result>(
    entity: EntitySchema<Row>,
    work: (repository: Repository<Row>) => Promise<Result>,
  ): Promise<Result> {
    return this.onConnection((runner) => sqlOn(runner).withRepository(entity, work), QUERY_MS);
  }

  /** `waitsMs` is for work that waits on something else between two statements, and says for how long at most. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>, waitsMs?: number): Promise<Result> {
    return this.inTransaction(async (runner) => {
      const sql = sqlOn(runner);
      if (waitsMs) await sql.query(`set local idle_in_transaction_session_timeout = ${waitsMs}`);
      return work(sql);
    }, waitsMs ?? QUERY_MS);
  }

  /** For answers that take several queries: they all see the same moment. */
  snapshot<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.transaction(async (sql) => {
      await sql.query('set transaction isolation level repeatable read, read only');
      return work(sql);
    });
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
  }

  /** Times are read as ISO in UTC. Compiling pays off for long scans, but can add a second to each short batch. A batch's arrays must fit in memory. */
  private async prepare(client: pg.ClientBase): Promise<void> {
    await client.query(
      `set datestyle = iso; set timezone = 'UTC'; set jit = off; set work_mem = '32MB'; set application_name = '${this.name}';
       set idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS}`,
    );
  }

  /** A connection that is silent for too long is closed, which fails its query and keeps it out of the pool. */
  private async onConnection<Result>(
    work: (runner: QueryRunner) => Promise<Result>,
    silenceMs: number,
  ): Promise<Result> {
    const runner = this.source.createQueryRunner();
    const client = (await runner.connect().catch(rethrow)) as pg.Client;
    const socket = client.connection.stream as Socket;
    const giveUp = (): void => void socket.destroy(new Error(`no answer in ${silenceMs / 1000} s`));
    if (silenceMs < Infinity) socket.setTimeout(silenceMs, giveUp);
    try {
      return await work(runner);
    } finally {
      socket.setTimeout(0, giveUp);
      await runner.release();
    }
  }

  private inTransaction<Result>(
    work: (runner: QueryRunner) => Promise<Result>,
    silenceMs: number,
  ): Promise<Result> {
    return this.onConnection(async (runner) => {
      try {
        await runner.startTransaction().catch(rethrow);
        const result = await work(runner);
        await runner.commitTransaction().catch(rethrow);
        return result;
      } catch (error) {
        if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => undefined);
        throw error;
      }
    }, silenceMs);
  }
}
