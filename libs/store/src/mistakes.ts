import { Outage, SqlMistake } from '@hookyard/contracts';
import type { Sql } from './sql.js';

/** Work that is stuck on a mistake repeats it every 2 s at the latest, so its mistake never gets this old. */
const RECENT_MS = 5000;
/** A mistake that nothing repeats is forgotten, so that one request cannot keep a process out of service for ever. */
const FORGET_MS = 300_000;
const MAX_STATEMENTS = 100;
/** A single statement that EXPLAIN takes. After a semicolon, EXPLAIN would really run the next one. */
const EXPLAINABLE = /^[\s(]*(select|insert|update|delete|with)\b[^;]*$/i;

/**
 * Remembers the SQL mistakes of one pool, and tells whether their causes remain. It cannot wait for a statement to
 * succeed, because a process that is not ready may get no more requests. It asks Postgres to plan the statement instead.
 */
export class Mistakes {
  /** The latest mistake of each statement, oldest first. */
  private readonly byStatement = new Map<string, { mistake: SqlMistake; at: number }>();

  constructor(
    private readonly sql: Sql,
    private readonly now: () => number = Date.now,
  ) {}

  add(mistake: SqlMistake): void {
    const key = mistake.statement?.text ?? mistake.message;
    // The check below fails with mistakes of its own, which are no news.
    if (key.startsWith('explain ')) return;
    this.byStatement.delete(key);
    this.byStatement.set(key, { mistake, at: this.now() });
    const [oldest = ''] = this.byStatement.keys();
    if (this.byStatement.size > MAX_STATEMENTS) this.byStatement.delete(oldest);
  }

  /** Returns a mistake that was made a moment ago or that would be made again, if there is one. */
  async unresolved(): Promise<SqlMistake | undefined> {
    for (const [key, entry] of [...this.byStatement].reverse()) {
      const age = this.now() - entry.at;
      if (age < RECENT_MS || (age < FORGET_MS && (await this.wouldRepeat(entry.mistake))))
        return entry.mistake;
      if (this.byStatement.get(key) === entry) this.byStatement.delete(key);
    }
    return undefined;
  }

  /** EXPLAIN checks a statement's syntax, names, types and privileges, and runs nothing. */
  private async wouldRepeat({ statement }: SqlMistake): Promise<boolean> {
    if (!statement || !EXPLAINABLE.test(statement.text)) return false;
    try {
      await this.sql.query(`explain ${statement.text}`, Array<null>(statement.parameterCount).fill(null));
      return false;
    } catch (error) {
      if (error instanceof Outage) throw error;
      return error instanceof SqlMistake;
    }
  }
}
