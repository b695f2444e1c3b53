import { Outage } from '@hookyard/contracts';
import { type EntitySchema, QueryFailedError, type QueryRunner, type Repository } from 'typeorm';

/** The pool, or one transaction. */
export interface Sql {
  /** Column names come back in camelCase, times as RFC 3339 text, and bigints as numbers. */
  query<Row>(text: string, parameters?: unknown[]): Promise<Row[]>;
  /** Runs `work` with TypeORM's repository of one of the service's `entities`. Its errors are those of `query`. */
  withRepository<Row extends object, Result>(
    entity: EntitySchema<Row>,
    work: (repository: Repository<Row>) => Promise<Result>,
  ): Promise<Result>;
}

/** The SQLSTATE classes that blame a statement's values: cardinality, data, constraints and size limits. */
const VALUE_AT_FAULT = /^(21|22|23|54)/;

/** Drops the statement's parameters, which TypeORM attaches to its errors and which may hold payloads. */
export function classify(error: unknown): Error {
  const code =
    error instanceof QueryFailedError ? (error.driverError as NodeJS.ErrnoException).code : undefined;
  if (code && VALUE_AT_FAULT.test(code))
    return new Error(`Postgres refused a value: ${(error as Error).message}`);
  return new Outage('Postgres', error);
}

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

export function sqlOn(runner: QueryRunner): Sql {
  return {
    async query<Row>(text: string, parameters: unknown[] = []): Promise<Row[]> {
      try {
        const { records } = await runner.query(text, parameters, true);
        return camelCase(records as Record<string, unknown>[]);
      } catch (error) {
        throw classify(error);
      }
    },
    async withRepository(entity, work) {
      try {
        return await work(runner.manager.getRepository(entity));
      } catch (error) {
        throw error instanceof QueryFailedError ? classify(error) : error;
      }
    },
  };
}

/** Makes the others who ask for this name wait until the transaction ends. */
export async function lock(sql: Sql, name: string): Promise<void> {
  await sql.query('select pg_advisory_xact_lock(hashtextextended($1, 0))', [`hookyard.${name}`]);
}
