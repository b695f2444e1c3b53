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
    // Claims outlive the queue's and the log's rows. If the renderer took an id as new while the queue still knew its
    // deliveries, the queue would drop them as repeats and the event would never be sent.
    const longBefore = daysBefore(before, 3);
    yield* sweep(this.database, 'renderer.claims', 'greatest(at, resent_at) < $1', [longBefore]);
    yield* sweep(this.database, 'renderer.tasks', 'at < $1', [longBefore]);
  }
}
