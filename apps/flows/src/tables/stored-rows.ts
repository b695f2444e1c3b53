import { filterOf } from '@hookyard/contracts';
import { bytesBefore, prepared, type Sql, Where } from '@hookyard/store';
import { cellAt, rowOf } from '../rows/row.js';

export interface StoredRow {
  seq: number;
  cells: string;
}

export interface Selection {
  from?: string;
  to?: string;
  /** A condition, as JSON text. */
  where?: string;
  after?: number;
  through?: number;
  direction?: 'asc' | 'desc';
  /** The columns of `flows.rows` to read, `seq` and `cells` among them. */
  columns?: string;
}

const PAGE_BYTES = 2 ** 20;

/** A table's rows, by default oldest first, in pages of bounded size. A page may be empty. */
export async function* storedRows<Stored extends StoredRow = StoredRow>(
  sql: Sql,
  table: number,
  selection: Selection,
  pageRows = 2000,
): AsyncGenerator<Stored[]> {
  const { direction = 'asc', columns = 'seq, cells' } = selection;
  const passes = selection.where === undefined ? undefined : filterOf(selection.where).passes;
  const matches = ({ cells }: StoredRow): boolean => {
    const row = passes && rowOf(cells);
    return !row || passes((field) => cellAt(row, field));
  };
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
    yield page.filter(matches);
  }
}
