import type { EntitySchema, Repository } from 'typeorm';
import type { Connection } from './connection.js';
import type { Prepared } from './prepared.js';
import type { Sql } from './sql.js';

const QUERY_MS = 60_000;

/** Runs statements on connections that it takes for each call: any of a `Database`'s, or an account's share of them. */
export abstract class Pool implements Sql {
  query<Row>(statement: string | Prepared, parameters?: unknown[]): Promise<Row[]> {
    return this.onConnection(QUERY_MS, (connection) => connection.query<Row>(statement, parameters));
  }

  withRepository<Row extends object, Result>(
    entity: EntitySchema<Row>,
    work: (repository: Repository<Row>) => Promise<Result>,
  ): Promise<Result> {
    return this.onConnection(QUERY_MS, (connection) => connection.withRepository(entity, work));
  }

  /** Work that waits for something else between two statements passes `maxWaitMs`, the longest that it may wait. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>, maxWaitMs?: number): Promise<Result> {
    return this.onConnection(maxWaitMs ?? QUERY_MS, (connection) =>
      connection.transaction(async () => {
        if (maxWaitMs) await connection.query(`set local idle_in_transaction_session_timeout = ${maxWaitMs}`);
        return work(connection);
      }),
    );
  }

  /** Runs several queries that all see the database as it was at one moment. */
  snapshot<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.transaction(async (sql) => {
      await sql.query('set transaction isolation level repeatable read, read only');
      return work(sql);
    });
  }

  protected abstract onConnection<Result>(
    timeoutMs: number,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result>;
}
