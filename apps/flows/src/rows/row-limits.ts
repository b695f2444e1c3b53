import { type Row, RowError } from './row.js';

const MAX_ROWS = 100_000;
const MAX_CELLS = 2_000_000;
const MAX_BYTES = 64 * 2 ** 20;

/** Collects rows, and throws as soon as they are more than a run may hold, before an `expand` step can fill the memory. */
export function collectWithinLimits(rows: Iterable<Row>): Row[] {
  const gathered: Row[] = [];
  let [cells, bytes] = [0, 0];
  for (const row of rows) {
    cells += row.size;
    for (const [name, value] of row) bytes += name.length + value.bytes.length;
    if (gathered.push(row) <= MAX_ROWS && cells <= MAX_CELLS && bytes <= MAX_BYTES) continue;
    throw new RowError(
      `A run may hold at most ${MAX_ROWS} rows, ${MAX_CELLS} cells and ${MAX_BYTES} bytes. Drop columns before expanding.`,
    );
  }
  return gathered;
}
