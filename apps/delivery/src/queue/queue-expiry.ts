import { Expiry } from '@hookyard/platform';
import { Database, daysBefore, drain, sweep } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { failingWebhooks } from '../health/failing-webhooks.js';
import { IS_CURRENT_NOTE } from '../status/unrendered.js';

/**
 * Deletes what the service keeps about finished deliveries and deleted webhooks. Unfinished deliveries never expire.
 */
@Injectable()
export class QueueExpiry extends Expiry {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
  ) {
    super();
  }

  protected async *expire(before: string): AsyncGenerator<void> {
    const { database } = this;
    yield* sweep(
      database,
      'delivery.seen',
      // Postgres could plan "not exists" as a join that goes through the whole queue for each row.
      'at < $1 and (select id from delivery.queue q where q.id = seen.id) is null',
      [daysBefore(before, 2)],
    );
    yield* sweep(database, 'delivery.sent', 'at < $1', [daysBefore(before, 2)]);
    yield* drain(database, 'delivery.exhausted', 'at < $1', [before]);
    yield* sweep(database, 'delivery.task_finishes', 'at < $1 and resend_at is null', [before]);
    yield* sweep(database, 'delivery.unrendered', `not ${IS_CURRENT_NOTE}`, []);
    const failing = await database.withRepository(failingWebhooks, (rows) => rows.find());
    await this.view.sync();
    const deleted = failing.filter(({ webhook }) => !this.view.webhook(webhook));
    await database.withRepository(failingWebhooks, (rows) => rows.remove(deleted));
  }
}
