import { topics } from '@hookyard/contracts';
import { Worker } from '@hookyard/platform';
import { Database, type Listing, listPage, Where } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { type DocumentRef, settleDocuments } from '../documents/refresh-documents.js';
import { TYPE_OF_ENTRY } from '../events/by-type.js';
import { IS_COUNTED } from '../stats/attempts.js';
import { markingStale } from '../stats/stale-sums.js';
import { buildIndexes } from './build-indexes.js';

const ROWS_PER_STEP = 2000;
const WHILE_ANOTHER_BUILDS_MS = 2000;
const DONE_MS = 86_400_000;

/** Takes one step from a cursor. It gives the next cursor, or null at the end. Taking a step twice does no harm. */
type Step = (database: Database, cursor: string | undefined, rows: number) => Promise<string | null>;

/** A step that runs a statement on the next entries. The statement is made from the `from` clause that has them. */
function throughEntries(statement: (inStep: string) => string): Step {
  return async (database, cursor = '-infinity', rows) => {
    const [last] = await database.query<{ at: string }>(
      `select at from audit.entries where at > $1 order by at offset ${rows - 1} limit 1`,
      [cursor],
    );
    await database.query(statement('audit.entries where at > $1 and at <= $2'), [
      cursor,
      last?.at ?? 'infinity',
    ]);
    return last?.at ?? null;
  };
}

/**
 * Earlier versions stored every entry of a story. Those that said "received" go, since an event's row tells that. The
 * attempts stay where they are until they expire, and their minutes are handed over to be summed.
 */
const moveEntries = throughEntries(
  (inStep) => `with marked as (${markingStale('at', `${inStep} and ${IS_COUNTED}`)})
    delete from audit.entries
    where ctid = any (array(select ctid from ${inStep} and kind = 'received' for update skip locked))`,
);

/**
 * Earlier versions stored entries with no type. Only those that the index on types is to find get theirs. The rows are
 * locked in the order in which writers lock them.
 */
const moveTypes = throughEntries(
  (inStep) => `update audit.entries set event_type = ${TYPE_OF_ENTRY} where (event_key, key) in (
    select event_key, key from ${inStep} and event_type is null and ${TYPE_OF_ENTRY} <> '${topics.documentProcessed}'
    order by event_key, key for update)`,
);

const documents: Listing = {
  columns: 'id as document, mailbox, account',
  from: 'audit.documents',
  order: [
    ['id', 'text'],
    ['mailbox', 'text'],
    ['account', 'text'],
  ],
  direction: 'asc',
};

/** Earlier versions stored a row for every document. The ordinary ones' rows go, and the others get their outcome. */
const moveDocuments: Step = async (database, cursor, limit) => {
  const page = await listPage<DocumentRef>(database, documents, new Where(), { limit, cursor });
  await settleDocuments(database, page.items);
  return page.next;
};

const STEPS = { entries: moveEntries, documents: moveDocuments, types: moveTypes };

/** Takes the next step of the move, and notes in `audit.moves` where the one after it starts. */
export async function stepMove(
  database: Database,
  signal: AbortSignal,
  rows = ROWS_PER_STEP,
): Promise<'done' | 'more' | 'wait'> {
  const [move] = await database.query<{ part: 'indexes' | keyof typeof STEPS; cursor: string | null }>(
    'select part, cursor from audit.moves order by turn limit 1',
  );
  if (!move) return 'done';
  let next: string | null = null;
  if (move.part === 'indexes') {
    if (!(await buildIndexes(database, signal))) return 'wait';
  } else {
    next = await STEPS[move.part](database, move.cursor ?? undefined, rows);
  }
  await (next === null
    ? database.query('delete from audit.moves where part = $1', [move.part])
    : database.query('update audit.moves set cursor = $2 where part = $1', [move.part, next]));
  return 'more';
}

/** Brings a log that an earlier version wrote into today's form, in the background. */
@Injectable()
export class LogMover extends Worker {
  private hasMoved = false;

  constructor(private readonly database: Database) {
    super();
  }

  protected async turn(): Promise<number> {
    const startedAt = Date.now();
    const state = await stepMove(this.database, this.stopped);
    if (state === 'wait') return WHILE_ANOTHER_BUILDS_MS;
    if (state === 'done') {
      if (this.hasMoved) this.log.info('The log has been moved to its new form.');
      this.hasMoved = false;
      return DONE_MS;
    }
    this.hasMoved = true;
    // Pausing for as long as a step took keeps the move to about half of one connection's time.
    return Math.min(Date.now() - startedAt, 1000);
  }
}
