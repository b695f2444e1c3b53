import { Expiry } from '@hookyard/platform';
import { Database, daysBefore, drain, sweep } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';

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
      'at < $1 and not exists (select from delivery.queue q where q.id = seen.id)',
      [daysBefore(before, 2)],
    );
    yield* drain(database, 'delivery.exhausted', 'at < $1', [before]);
    const failing = await database.query<{ webhook: string }>('select webhook from delivery.failing');
    await this.view.sync();
    await database.query('delete from delivery.failing where webhook = any ($1)', [
      failing.map(({ webhook }) => webhook).filter((webhook) => !this.view.webhook(webhook)),
    ]);
  }
}
