import { bytesBefore, prepared, type Sql, Where } from '@hookyard/store';

export interface StoredRow {
  seq: number;
  cells: string;
}

export interface Selection {
  from?: string;
  to?: string;
  after?: number;
  through?: number;
  direction?: 'asc' | 'desc';
  /** The columns of `flows.rows` to read, `seq` and `cells` among them. */
  columns?: string;
}

export const PAGE_BYTES = 2 ** 20;

/** A table's rows, by default oldest first, in pages of bounded size. */
export async function* storedRows<Stored extends StoredRow = StoredRow>(
  sql: Sql,
  table: number,
  selection: Selection,
  pageRows = 2000,
): AsyncGenerator<Stored[], undefined> {
  const { direction = 'asc', columns = 'seq, cells' } = selection;
  for (let { after } = selection; ;) {
    const where = new Where()
      .given('owner = ?', table)
      .given(`seq ${direction === 'asc' ? '>' : '<'} ?`, after)
      .given('seq <= ?', selection.through)
      .between('written_at', selection);
    const page = await sql.query<Stored>(
      prepared(`select ${columns} from (
         select ${columns}, ${bytesBefore('cells', `seq ${direction}`)} as before
         from flows.rows where ${where.text} order by seq ${direction} limit ${where.bind(pageRows)}
       ) page where before < ${PAGE_BYTES} order by seq ${direction}`),
      where.parameters,
    );
    after = page.at(-1)?.seq;
    if (after === undefined) return;
    yield page;
  }
}
