import { Worker } from '@hookyard/platform';
import { Database, Rowset, type Sql } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { INDEXES_ONLY } from '../events/by-index.js';
import { isMoving } from '../move/is-moving.js';
import { countedAttempts } from './attempts.js';
import { ADDED_UP, mergedDurations, type Span, SPAN_MS, SPANS, SUM_COLUMNS } from './sums.js';

/** A span is summed this long after its end, when few of its attempts are still on their way to the log. */
const GRACE_MS = 5000;
const IDLE_MS = 10_000;
const MARKS_PER_STEP = 50;

interface Mark {
  at: string;
  account: string;
}

const marks = new Rowset<Mark>({ at: 'timestamptz', account: 'text' });

/** Deletes the rows of a table that have the span `$3`, and the time and account of a mark. */
const deleting = (table: string): string => `
  delete from ${table} where ctid = any (array(
    select found.ctid from ${marks.table}
    cross join lateral (select ctid from ${table} where (span, at, account) = ($3, r.at, r.account) offset 0) found
  ))`;

/** A minute is counted from the log, an hour from its minutes, and a day from its hours. */
function summing(span: Span): string {
  const finer = SPANS[SPANS.indexOf(span) - 1];
  const end = `r.at + interval '1 ${span}'`;
  const parts = finer
    ? `select * from audit.sums where span = '${finer}' and account = r.account and at >= r.at and at < ${end}`
    : countedAttempts('r.at', end, 'account = r.account', `'minute'`);
  return `
    insert into audit.sums (span, ${SUM_COLUMNS})
    select '${span}', r.at, r.account, mailbox, webhook, attempts, succeeded, failed, failed_before_request, merged.*
    from ${marks.table}
    cross join lateral (select mailbox, webhook, ${ADDED_UP} from (${parts} offset 0) parts group by 1, 2) added
    cross join lateral (${mergedDurations('added')}) merged`;
}

/** The marks go first. An attempt that the count then misses has a mark that this transaction has not seen either. */
async function sumAgain(sql: Sql, span: Span, due: Mark[]): Promise<void> {
  const parameters = marks.parameters(due);
  for (const table of ['audit.stale_sums', 'audit.sums'])
    await sql.query(deleting(table), [...parameters, span]);
  await sql.query(summing(span), parameters);
  const coarser = SPANS[SPANS.indexOf(span) + 1];
  if (!coarser) return;
  await sql.query(
    `insert into audit.stale_sums (span, at, account) select distinct $3, date_trunc($3, at), account from ${marks.table}`,
    [...parameters, coarser],
  );
}

/** Brings some stale sums up to date, of spans that have ended by `now`. Gives false if there is nothing to do for now. */
export function refreshSums(database: Database, now: number): Promise<boolean> {
  return database.transaction(async (sql) => {
    const [turn] = await sql.query<{ isOurs: boolean }>(
      `select pg_try_advisory_xact_lock(hashtextextended('hookyard.audit.sums', 0)) as is_ours, ${INDEXES_ONLY}`,
    );
    if (!turn?.isOurs || (await isMoving(sql))) return false;
    for (const span of SPANS) {
      const due = await sql.query<Mark>(
        `select distinct at, account from audit.stale_sums where span = $1 and at <= $2 order by at, account limit ${MARKS_PER_STEP}`,
        [span, new Date(now - SPAN_MS[span] - GRACE_MS).toISOString()],
      );
      if (due.length === 0) continue;
      await sumAgain(sql, span, due);
      return true;
    }
    return false;
  });
}

/** Keeps `audit.sums` up to date. Stats are right without it, but slower. */
@Injectable()
export class SumKeeper extends Worker {
  constructor(private readonly database: Database) {
    super();
  }

  protected async turn(): Promise<number> {
    const startedAt = Date.now();
    // Pausing for as long as a step took keeps this work to half of one connection's time.
    return (await refreshSums(this.database, startedAt)) ? Date.now() - startedAt : IDLE_MS;
  }
}
