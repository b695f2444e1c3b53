import { type DeliveryRequest, isTest } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';

/** Of a webhook's rows with one key, only the oldest unfinished one is sent. A mailbox's key covers its tasks. */
export function orderKeyOf({ delivery, taskKey }: DeliveryRequest, ordered: boolean): string | null {
  return ordered && !isTest(delivery) ? `mailbox ${delivery.mailbox}` : taskKey;
}

const ORDER_KEY = `case when $2 and mailbox <> '' then 'mailbox ' || mailbox else task_key end`;

/** Gives the rows that wait the same keys, after `ordered` has changed. */
export async function rekey(sql: Sql, webhook: string, ordered: boolean): Promise<void> {
  await sql.query(
    `update delivery.queue set order_key = ${ORDER_KEY} where webhook = $1 and order_key is distinct from ${ORDER_KEY}`,
    [webhook, ordered],
  );
}
