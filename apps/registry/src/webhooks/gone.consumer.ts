import { deliveryAttempted, type IncomingRecord } from '@hookyard/contracts';
import { Consumes } from '@hookyard/platform';
import { Controller } from '@nestjs/common';
import { Changes } from '../streams/changes.js';
import { webhooks } from '../streams/stores.js';

const ANSWERED_GONE = Buffer.from('"responseStatus":410');

/** Disables a webhook whose endpoint answered 410 Gone. */
@Controller()
export class GoneConsumer {
  constructor(private readonly changes: Changes) {}

  // Nearly every record is dropped, and a fetch costs more than many records do. So steady traffic gets four fetches a second.
  @Consumes('registry', { restMs: (records) => (records < 3 ? 50 : 250), fetchBytes: 3 * 2 ** 20 })
  async handle(records: IncomingRecord[]): Promise<void> {
    // A burst of deliveries to one endpoint gets a burst of 410s, and the first disables the webhook.
    const handled = new Set<string>();
    for (const { value } of records.filter((record) =>
      deliveryAttempted.mentions(record.value, ANSWERED_GONE),
    )) {
      const { delivery, disables: edition } = deliveryAttempted.decode(value).head;
      const { account, webhook: id } = delivery;
      if (edition === null || handled.has(`${id} ${edition}`)) continue;
      handled.add(`${id} ${edition}`);
      await this.changes.commit(account, (sql) =>
        webhooks.execute(
          sql,
          { account, id },
          { type: 'disableAsGone', edition },
          `the endpoint's 410 to ${delivery.id}`,
        ),
      );
    }
  }
}
