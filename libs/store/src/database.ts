import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { DataSource, type MigrationInterface, MigrationExecutor, type QueryRunner } from 'typeorm';
import { classify, lock, type Sql, sqlOn } from './sql.js';

export interface Migration {
  /** Ends in the 13-digit time that TypeORM orders migrations by. */
  name: string;
  sql: string;
}

const { builtins } = pg.types;
const types = new pg.TypeOverrides();
types.setTypeParser(builtins.INT8, Number);
types.setTypeParser(builtins.TIMESTAMPTZ, (text) => new Date(`${text.replace(' ', 'T')}:00`).toISOString());
types.setTypeParser(builtins.UUID, (text) => text.replaceAll('-', ''));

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
    private readonly schema: string,
    migrations: Migration[],
  ) {
    this.name = `hookyard.${schema}.${randomBytes(6).toString('hex')}`;
    this.source = new DataSource({
      type: 'postgres',
      url,
      schema,
      migrations: migrations.map(forTypeorm),
      poolSize: 8,
      connectTimeoutMS: 5000,
      installExtensions: false,
      // The pool drops a broken connection by itself, and the next query says so if Postgres is still away.
      poolErrorHandler: () => undefined,
      extra: { types, min: 1, keepAlive: true, query_timeout: 60_000, onConnect: this.prepare.bind(this) },
    });
  }

  /** Connects and migrates. Instances that start together take turns. */
  async open(): Promise<void> {
    await this.source.initialize().catch((error: unknown) => Promise.reject(classify(error)));
    await this.inTransaction(async (runner) => {
      await lock(sqlOn(runner), `migrate.${this.schema}`);
      if (!(await runner.hasSchema(this.schema))) await runner.createSchema(this.schema);
      await new MigrationExecutor(this.source, runner).executePendingMigrations();
    });
  }

  async query<Row>(text: string, parameters?: unknown[]): Promise<Row[]> {
    const runner = this.source.createQueryRunner();
    try {
      return await sqlOn(runner).query<Row>(text, parameters);
    } finally {
      await runner.release();
    }
  }

  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.inTransaction((runner) => work(sqlOn(runner)));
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

  /** Times are read as ISO in UTC. Compiling pays off for long scans, but can add a second to each short batch. */
  private async prepare(client: pg.ClientBase): Promise<void> {
    await client.query(
      `set datestyle = iso; set timezone = 'UTC'; set jit = off; set application_name = '${this.name}'`,
    );
  }

  private async inTransaction<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    const runner = this.source.createQueryRunner();
    const rethrow = (error: unknown): Promise<never> => Promise.reject(classify(error));
    try {
      await runner.startTransaction().catch(rethrow);
      const result = await work(runner);
      await runner.commitTransaction().catch(rethrow);
      return result;
    } catch (error) {
      if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => undefined);
      throw error;
    } finally {
      await runner.release();
    }
  }
}
