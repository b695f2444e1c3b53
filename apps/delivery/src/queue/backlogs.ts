import { prepared, type Sql } from '@hookyard/store';

export interface Backlog {
  webhook: string;
  held: boolean;
  mailbox: string;
}

const BACKLOGS = prepared(`
  with recursive backlogs as (
    (select webhook, held, mailbox from delivery.queue where webhook >= coalesce($1, '') order by 1, 2, 3 limit 1)
    union all
    select following.* from backlogs b cross join lateral (
      select webhook, held, mailbox from delivery.queue
      where (webhook, held, mailbox) > (b.webhook, b.held, b.mailbox) order by 1, 2, 3 limit 1
    ) following where $1 is null or following.webhook = $1
  ) select * from backlogs where $1 is null or webhook = $1`);

/** Lists the webhooks and mailboxes that have rows. It is a skip scan, so the depth of a backlog costs nothing. */
export function listBacklogs(sql: Sql, onlyWebhook: string | null = null): Promise<Backlog[]> {
  return sql.query(BACKLOGS, [onlyWebhook]);
}
