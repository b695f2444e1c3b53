import { binaryArrays } from './binary-array.js';
import { snakeCase } from './entity.js';
import type { Sql } from './sql.js';

/**
 * Writes numbers or booleans as a Postgres array. JSON spells them the same way, and `JSON.stringify` is quicker than
 * the driver.
 */
function plainArray(values: unknown[]): string {
  return `{${JSON.stringify(values).slice(1, -1)}}`;
}

const ARRAYS = { ...binaryArrays, int: plainArray, bigint: plainArray, boolean: plainArray };
type ColumnType = keyof typeof ARRAYS;

const ROWS_PER_SLICE = 500;

/**
 * Splits a large batch, in order, into one slice for each statement. The parameters of many thousands of rows would hold up
 * the event loop while they are encoded, and stay in memory long after they are sent.
 */
export function* inSlices<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let at = 0; at < rows.length; at += ROWS_PER_SLICE) yield rows.slice(at, at + ROWS_PER_SLICE);
}

const CHUNK_BYTES = 2 ** 20;

/** The same for rows that may be large. A chunk ends with the row that takes it to a megabyte. */
export function* inChunks<Row>(
  rows: Iterable<Row>,
  sizeOf: (row: Row) => number,
  most = ROWS_PER_SLICE,
): Generator<Row[]> {
  let [chunk, bytes]: [Row[], number] = [[], 0];
  for (const row of rows) {
    if (chunk.push(row) < most && (bytes += sizeOf(row)) < CHUNK_BYTES) continue;
    yield chunk;
    [chunk, bytes] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

/** Passes many rows to one statement, as an array for each column. */
export class Rowset<Row> {
  /** The columns' names, in snake_case, for an insert's or a select's list. */
  readonly names: string;
  /**
   * SQL for a table `r` of the rows, whose column `n` numbers them in order. It uses the statement's first parameters,
   * one for each column.
   */
  readonly table: string;

  private readonly columns: [keyof Row, ColumnType][];

  constructor(columns: Record<keyof Row, ColumnType>) {
    this.columns = Object.entries(columns) as [keyof Row, ColumnType][];
    this.names = Object.keys(columns).map(snakeCase).join(', ');
    const arrays = this.columns.map(([, type], index) => `$${index + 1}::${type}[]`);
    this.table = `unnest(${arrays.join(', ')}) with ordinality as r (${this.names}, n)`;
  }

  /** Adds the rows that are not there yet. */
  insert(sql: Sql, table: string, rows: readonly Row[]): Promise<void> {
    return this.write(sql, table, rows, 'do nothing');
  }

  /**
   * Adds rows, and replaces an existing one if `when` holds, in which the existing row is called `stored`. No two of
   * the rows may have the same key.
   */
  upsert(
    sql: Sql,
    table: string,
    rows: readonly Row[],
    { key, when }: { key: string; when: string },
  ): Promise<void> {
    const replacement = this.names.replace(/\w+/g, 'excluded.$&');
    return this.write(
      sql,
      table,
      rows,
      `(${key}) do update set (${this.names}) = row (${replacement}) where ${when}`,
    );
  }

  private async write(sql: Sql, table: string, rows: readonly Row[], onConflict: string): Promise<void> {
    if (rows.length === 0) return;
    const text = `insert into ${table} as stored (${this.names}) select ${this.names} from ${this.table} order by n on conflict ${onConflict}`;
    await sql.query(text, this.parameters(rows));
  }

  parameters(rows: readonly Row[]): unknown[] {
    return this.columns.map(([name, type]) => ARRAYS[type](rows.map((row) => row[name])));
  }
}
