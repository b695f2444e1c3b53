import { type DeliveryRequest, isTest } from '@hookyard/contracts';
import { prepared, type Sql } from '@hookyard/store';

/**
 * A webhook's rows that share an order key are sent one at a time, oldest first. An ordered webhook has a key for each
 * mailbox, which also keeps that mailbox's tasks in order. Any other webhook has a key for each task.
 */
export function orderKeyOf({ delivery, taskKey }: DeliveryRequest, ordered: boolean): string | null {
  return ordered && !isTest(delivery) ? `mailbox ${delivery.mailbox}` : taskKey;
}

const ORDER_KEY = `case when $2 and mailbox <> '' then 'mailbox ' || mailbox else task_key end`;

const REKEY = prepared(`
  update delivery.queue set order_key = ${ORDER_KEY} where webhook = $1 and order_key is distinct from ${ORDER_KEY}`);

/** Recomputes the order keys of a webhook's rows, as `orderKeyOf` does, after its `ordered` setting has changed. */
export async function rekey(sql: Sql, webhook: string, ordered: boolean): Promise<void> {
  await sql.query(REKEY, [webhook, ordered]);
}
