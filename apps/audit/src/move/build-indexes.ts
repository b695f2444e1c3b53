import type { Database, Sql } from '@hookyard/store';
import { DROP_DOCUMENTS_KEY, LONG_NAMES_INDEXES, PLAIN_EVENTS_INDEXES, TWO_ROWS_INDEXES } from './indexes.js';

const LOCK = `hashtextextended('hookyard.audit.indexes', 0)`;

async function buildIndex(session: Sql, name: string, definition: string, kind = 'index'): Promise<void> {
  const [index] = await session.query<{ isValid: boolean }>(
    'select indisvalid as is_valid from pg_index where indexrelid = to_regclass($1)',
    [`audit.${name}`],
  );
  if (index?.isValid) return;
  // A build that was cut short leaves an invalid index.
  if (index) await session.query(`drop index concurrently audit.${name}`);
  await session.query(`create ${kind} concurrently ${name} on ${definition}`);
}

/** The indexes for long names come first, since the log refuses an event with such a name until then. */
async function buildAll(session: Sql): Promise<void> {
  for (const { name, kind, definition, replaces } of LONG_NAMES_INDEXES) {
    await buildIndex(session, name, definition, kind);
    await session.query(
      replaces ? `drop index concurrently if exists audit.${replaces}` : DROP_DOCUMENTS_KEY,
    );
  }
  for (const [name, definition] of [...TWO_ROWS_INDEXES, ...PLAIN_EVENTS_INDEXES])
    if (!LONG_NAMES_INDEXES.some(({ replaces }) => replaces === name))
      await buildIndex(session, name, definition);
}

/** Builds the missing indexes one by one, and blocks no write. Gives false if another instance is building them. */
export function buildIndexes(database: Database, signal: AbortSignal): Promise<boolean> {
  return database.session(async (session) => {
    const [own] = await session.query<{ pid: number; isLocked: boolean }>(
      `select pg_backend_pid() as pid, pg_try_advisory_lock(${LOCK}) as is_locked`,
    );
    if (!own?.isLocked) return false;
    // A build can take minutes, and a process that is told to stop must not wait for it.
    const interrupt = (): void =>
      void database.query('select pg_terminate_backend($1)', [own.pid]).catch(() => undefined);
    signal.addEventListener('abort', interrupt);
    try {
      signal.throwIfAborted();
      await buildAll(session);
      return true;
    } finally {
      signal.removeEventListener('abort', interrupt);
      await session.query(`select pg_advisory_unlock(${LOCK})`);
    }
  });
}
