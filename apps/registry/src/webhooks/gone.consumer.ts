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

  @Consumes('registry', { restMs: (records) => (records < 20 ? 50 : 250) })
  async handle(records: IncomingRecord[]): Promise<void> {
    for (const { value } of records.filter((record) =>
      deliveryAttempted.mentions(record.value, ANSWERED_GONE),
    )) {
      const { delivery, disables: edition } = deliveryAttempted.decode(value).head;
      if (edition === null) continue;
      const { account, webhook: id } = delivery;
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
