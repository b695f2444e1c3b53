import type { Pool } from '@hookyard/store';
import type { Erasure } from '@hookyard/views';

const DELETE_JOBS = `
  delete from renderer.jobs where place = any (array(
    select place from renderer.jobs where place = any (array(
      select place from renderer.jobs
      where account = $1 and ($2::text is null or (mailbox = $2 and document = $3 and accepted_at <= $4)) limit 200
    )) order by place for update
  )) returning place`;

/** Removes the set-aside work that an erasure covers, and yields after each short step. */
export async function* eraseJobs(pool: Pool, { account, of, at }: Erasure): AsyncGenerator<void> {
  const step = (): Promise<number> =>
    pool.transaction(async (sql) => {
      const covered = [account, of?.mailbox ?? null, of?.document ?? null, at];
      const places = (await sql.query<{ place: string }>(DELETE_JOBS, covered)).map(({ place }) => place);
      // As a statement of its own, this also sees the parts that were added while the first waited for its locks.
      await sql.query('delete from renderer.waiting where place = any ($1)', [places]);
      return places.length;
    });
  while ((await step()) > 0) yield;
}
