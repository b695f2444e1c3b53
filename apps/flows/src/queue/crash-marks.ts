// A run that grows large is marked in Postgres before it goes on, and the mark goes when the run ends. A mark that another
// process left therefore tells of a crash. Small runs cannot fill the memory, and are spared the write.
import type { RunError } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import type { Holding } from '../memory/memory-budget.js';

const LARGE_BYTES = 16 * 2 ** 20;
/** A run that was in hand at this many crashes runs alone. If the process dies once more, the run is to blame. */
export const CRASHES_TO_RUN_ALONE = 2;

export const TOO_MANY_CRASHES: RunError = {
  step: null,
  type: null,
  detail:
    'Hookyard went down three times during this run, the last time with no other large run beside it. Make the run smaller, or give Hookyard more memory, and then run it again.',
};

export interface Marks {
  /** How many processes have marked the run. */
  marks: number;
  markedBy: string | null;
}

export function crashesOf({ marks, markedBy }: Marks, process: string): number {
  return marks - Number(markedBy === process);
}

/** The same holding, which marks the run once the run has made it large. */
export function marking(holding: Holding, sql: Sql, run: string, process: string): Holding {
  let markAt = holding.bytes + LARGE_BYTES;
  const mark =
    'update flows.runs set marks = marks + 1, marked_by = $2 where id = $1 and marked_by is distinct from $2';
  return {
    get bytes() {
      return holding.bytes;
    },
    shrink: (bytes) => holding.shrink(bytes),
    grow(bytes) {
      const room = holding.grow(bytes);
      if (holding.bytes < markAt) return room;
      markAt = Infinity;
      return Promise.resolve(room).then(() => sql.query(mark, [run, process]));
    },
  };
}

/** Takes back this process's marks on these runs, which it gives up without a crash. */
export async function unmark(sql: Sql, runs: string[], process: string): Promise<void> {
  await sql.query(
    'update flows.runs set marks = marks - 1, marked_by = null where id = any ($1) and marked_by = $2',
    [runs, process],
  );
}
