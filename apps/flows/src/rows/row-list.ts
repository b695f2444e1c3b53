import { sliceIsOver, type Work } from '@hookyard/turns';
import type { Holding } from '../memory/memory-budget.js';
import { RowError } from './row-error.js';
import type { Row } from './row.js';

const MAX_ROWS = 100_000;
const MAX_CELLS = 2_000_000;
const MAX_BYTES = 64 * 2 ** 20;
/** About what a row's map takes, and each entry of it. The cells themselves are counted where they are made. */
const [MAP_BYTES, ENTRY_BYTES] = [200, 45];

/** Collects the new rows of a step. It throws as soon as they are more than a run may hold, and waits for memory for them. */
export class RowList {
  readonly rows: Row[] = [];
  private cells = 0;
  private bytes = 0;

  constructor(readonly holding: Holding) {}

  /** What the rows' maps take, which is free again once the next step has made its own. */
  get memory(): number {
    return this.rows.length * MAP_BYTES + this.cells * ENTRY_BYTES;
  }

  *add(row: Row): Work {
    this.cells += row.size;
    for (const [name, value] of row) this.bytes += name.length + value.bytes.length;
    if (this.rows.push(row) > MAX_ROWS || this.cells > MAX_CELLS || this.bytes > MAX_BYTES)
      throw new RowError(
        `A run may hold at most ${MAX_ROWS} rows, ${MAX_CELLS} cells and ${MAX_BYTES} bytes. Drop columns before expanding.`,
      );
    const room = this.holding.grow(MAP_BYTES + row.size * ENTRY_BYTES);
    if (room ?? sliceIsOver()) yield room;
  }
}
