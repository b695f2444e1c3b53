import type { DeliveryRequest } from '@hookyard/contracts';
import { Eraser } from '@hookyard/platform';
import { Database, stretchesOf } from '@hookyard/store';
import { type Erasure, RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { Lanes } from '../lanes/lanes.js';

/** Removes erased deliveries from the queue. Until it gets to them, the attempt that would send one drops it. */
@Injectable()
export class QueueEraser extends Eraser {
  constructor(
    database: Database,
    view: RegistryView,
    private readonly lanes: Lanes,
  ) {
    super(database, view);
  }

  protected async *purge({ account, of }: Erasure): AsyncGenerator<void> {
    const { database, lanes } = this;
    // Postgres cannot parse all valid JSON, so it only narrows the rows down by their text.
    const fragment = JSON.stringify(of ? { document: of.document } : { account }).slice(1, -1);
    const webhooks = this.view.webhooksOf(account);
    for (const table of ['delivery.queue', 'delivery.exhausted']) {
      // A deleted account has no webhooks left to find its rows by.
      for await (const stretch of of ? ['webhook = any ($2)'] : stretchesOf(database, table)) {
        const rows = await database.query<{ request: string }>(
          `select request from ${table} where ${stretch} and strpos(request, $1) > 0`,
          of ? [fragment, webhooks.map(({ id }) => id)] : [fragment],
        );
        const erased = rows
          .map(({ request }) => (JSON.parse(request) as DeliveryRequest).delivery)
          .filter((delivery) => this.view.erasures.cover(delivery, delivery.createdAt));
        if (erased.length > 0)
          await database.query(`delete from ${table} where id = any ($1)`, [erased.map(({ id }) => id)]);
        yield;
      }
    }
    // Whichever process removed them, a delivery that waited behind one may now go.
    for (const { id, ordered, trigger } of webhooks)
      if (ordered || trigger === 'task') lanes.expect(lanes.of(id), 0);
  }
}
