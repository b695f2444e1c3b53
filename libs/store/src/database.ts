import { randomBytes } from 'node:crypto';
import { within } from '@hookyard/async';
import pg from 'pg';
import {
  DataSource,
  type EntitySchema,
  type MigrationInterface,
  MigrationExecutor,
  type QueryRunner,
} from 'typeorm';
import { outageOf } from './classify.js';
import { Connection } from './connection.js';
import { Mistakes } from './mistakes.js';
import { Pool } from './pool.js';
import { checkOwnSessions } from './pooler.js';
import { ServerWatch, takesNoWrites } from './server-watch.js';
import { Shares } from './shares.js';
import { lock, type Sql } from './sql.js';

export interface Migration {
  /** Ends in the 13-digit time that TypeORM orders migrations by. */
  name: string;
  sql: string;
}

/** The most connections that one instance of a service opens. */
export const POOL_SIZE = 8;

/** Postgres ends a transaction that is idle for this long, so that a frozen process cannot keep its locks. */
const IDLE_IN_TRANSACTION_MS = 20_000;
const CONNECT_MS = 5000;
const CHECK_MS = 10_000;
const CANCEL = 'select pg_cancel_backend(pid) from pg_stat_activity where pid = $1 and application_name = $2';

const { builtins } = pg.types;
const types = new pg.TypeOverrides();
types.setTypeParser(builtins.INT8, Number);
// Connections are in UTC, so a time arrives as text such as `2026-03-01 09:30:00.5+00`.
types.setTypeParser(
  builtins.TIMESTAMPTZ,
  (text) => `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, -3).padEnd(3, '0').slice(0, 3)}Z`,
);
types.setTypeParser(builtins.UUID, (text) => text.replaceAll('-', ''));

function throwOutage(error: unknown): never {
  throw outageOf(error);
}

function forTypeorm({ name, sql }: Migration): new () => MigrationInterface {
  return class {
    name = name;
    up = (runner: QueryRunner): Promise<unknown> => runner.query(sql);
    down = (): Promise<never> => Promise.reject(new Error('Migrations only go forward.'));
  };
}

/** One service's schema, and its pool of connections. */
export class Database extends Pool {
  /** This pool's `application_name`. It is in `pg_stat_activity` for as long as the process lives. */
  readonly name: string;
  readonly server = new ServerWatch();
  private readonly source: DataSource;
  private readonly mistakes = new Mistakes(this);
  private readonly shares = new Shares(POOL_SIZE, this.onConnection.bind(this), (backend) =>
    this.query(CANCEL, [backend, this.name]),
  );

  constructor(
    url: string,
    readonly schema: string,
    migrations: Migration[],
    entities: EntitySchema[] = [],
  ) {
    super();
    this.name = `hookyard.${schema}.${randomBytes(6).toString('hex')}`;
    this.source = new DataSource({
      type: 'postgres',
      url,
      schema,
      migrations: migrations.map(forTypeorm),
      entities,
      poolSize: POOL_SIZE,
      connectTimeoutMS: CONNECT_MS,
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
    await this.source.initialize().catch(throwOutage);
  }

  /** Connects and migrates. A lock makes instances that start together migrate one after another. */
  async open(): Promise<void> {
    await this.connect();
    await this.checkWritable();
    await this.checkOwnSessions();
    await this.onConnection(Infinity, (connection) =>
      connection.transaction(async () => {
        await lock(connection, `migrate.${this.schema}`);
        await connection.run(async (runner) => {
          if (!(await runner.hasSchema(this.schema))) await runner.createSchema(this.schema);
          await new MigrationExecutor(this.source, runner).executePendingMigrations();
        });
      }),
    );
  }

  /** The connections for what an account writes, which it takes in turns with the others. */
  shareOf(account: string): Pool {
    return this.shares.of(account);
  }

  /** The same for what it reads. Once the signal aborts, the running statement is cancelled and the reason is thrown. */
  readsOf(account: string, signal: AbortSignal): Pool {
    return this.shares.readsOf(account, signal);
  }

  /** Gives `work` one connection, with no transaction and no timeout, for a statement such as `create index concurrently`. */
  session<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.onConnection(Infinity, work);
  }

  /** Rejects with an `Outage` if Postgres does not answer, or takes no writes. */
  checkWritable(): Promise<void> {
    return this.onConnection(CHECK_MS, async (sql) => {
      const [row] = await sql.query<{ transactionReadOnly: string }>('show transaction_read_only');
      if (row?.transactionReadOnly === 'off') return;
      this.server.leaveConnections();
      throw takesNoWrites();
    });
  }

  /** Rejects with an `Outage` behind a pooler that is not in session mode. */
  checkOwnSessions(): Promise<void> {
    return this.onConnection(CHECK_MS, (one) =>
      this.onConnection(CHECK_MS, (other) => checkOwnSessions(one, other)),
    );
  }

  /** Rejects as `checkWritable` does, and with a `SqlMistake` while the cause of one remains. */
  async check(): Promise<void> {
    await this.checkWritable();
    const mistake = await this.mistakes.unresolved();
    if (mistake) throw mistake;
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
  }

  /**
   * Sets up each new connection. The type parser above expects ISO times in UTC. JIT compilation can add a second to a
   * short batch, so it is off. `work_mem` lets a batch's arrays fit in memory.
   */
  private async prepare(client: pg.Client): Promise<void> {
    const setUp = async (): Promise<void> => {
      await client.query(
        `set datestyle = iso; set timezone = 'UTC'; set jit = off; set work_mem = '32MB'; set application_name = '${this.name}';
         set idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS}`,
      );
      await this.server.connected(client);
    };
    // A pooler takes any number of connections, and then lets their first statements wait for a free session.
    await within(CONNECT_MS, setUp(), () => new Error('it took a connection, but gave it no session'));
  }

  /** Passes over the idle connections that are outdated, so that no caller fails on one. */
  private async takeConnection(): Promise<{ runner: QueryRunner; client: pg.Client }> {
    for (let passed = 0; ; passed++) {
      const runner = this.source.createQueryRunner();
      const client = (await runner.connect().catch(throwOutage)) as pg.Client;
      if (passed === POOL_SIZE || !this.server.isOutdated(client)) return { runner, client };
      void client.end();
      await runner.release();
    }
  }

  protected async onConnection<Result>(
    timeoutMs: number,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const { runner, client } = await this.takeConnection();
    const connection = new Connection(runner, client, timeoutMs, this.server, (mistake) =>
      this.mistakes.add(mistake),
    );
    try {
      this.server.admit(client);
      return await work(connection);
    } finally {
      await connection.release();
    }
  }
}
