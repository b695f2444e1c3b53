import { Expiry } from '@hookyard/service';
import { Database, sweep } from '@hookyard/store';
import { Injectable } from '@nestjs/common';

/** Forgets event ids, and the row counters of tasks that have had no new rows. */
@Injectable()
export class ClaimExpiry extends Expiry {
  constructor(private readonly database: Database) {
    super();
  }

  protected async *expire(before: string): AsyncGenerator<void> {
    for (const table of ['renderer.claims', 'renderer.tasks'])
      yield* sweep(this.database, table, 'at < $1', [before]);
  }
}
