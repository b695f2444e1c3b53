import { Worker } from '@hookyard/platform';
import { Database, drain, exhaust } from '@hookyard/store';
import { Injectable } from '@nestjs/common';

const EVERY_MS = 5 * 60_000;

const DROP_UNUSED = `
  update flows.indexes i set dropped_at = now()
  where dropped_at is null and (used_at < now() - interval '30 days' or not exists (select from flows.tables where seq = i.owner))`;
// A writer that found an index before it was dropped may still add keys to it, but not for longer than this.
const UNREAD = `select id from flows.indexes where dropped_at < now() - interval '2 minutes'`;

/** Removes the indexes that have not been used for a month, or have had to make room for another. */
@Injectable()
export class IndexSweeper extends Worker {
  constructor(private readonly database: Database) {
    super();
  }

  protected async turn(): Promise<number> {
    await this.database.query(DROP_UNUSED);
    for (const { id } of await this.database.query<{ id: number }>(UNREAD)) {
      await exhaust(drain(this.database, 'flows.keys', 'index = $1', [id]), this.stopped);
      await this.database.query('delete from flows.indexes where id = $1', [id]);
    }
    return EVERY_MS;
  }
}
