import { Expiry } from '@hookyard/platform';
import { Database, daysBefore, sweep } from '@hookyard/store';
import { Injectable } from '@nestjs/common';

/** Forgets event ids, and the row counters of tasks that have had no new rows. */
@Injectable()
export class ClaimExpiry extends Expiry {
  constructor(private readonly database: Database) {
    super();
  }

  protected async *expire(before: string): AsyncGenerator<void> {
    // Later than the queue and the log forget. An id that they still knew would be taken as new, and never sent.
    const longBefore = daysBefore(before, 3);
    yield* sweep(this.database, 'renderer.claims', 'greatest(at, resent_at) < $1', [longBefore]);
    yield* sweep(this.database, 'renderer.tasks', 'at < $1', [longBefore]);
  }
}
