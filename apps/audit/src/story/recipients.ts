import type { Skip } from '@hookyard/contracts';
import type { Sql } from '@hookyard/store';
import { deliveriesOfEvents } from '../events/by-index.js';

/** A webhook that an event has deliveries for, from its first rendering or from a later request. */
export interface Recipient {
  request: string | null;
  webhook: string;
  label: string;
}

export async function recipientsOf(
  sql: Sql,
  eventKeys: string[],
): Promise<(eventKey: string) => Recipient[]> {
  const rows = await sql.query<{ eventKey: string; recipients: Recipient[] }>(
    `select event_key, (
       select coalesce(json_agg(r order by webhook), '[]') from (
         select request, webhook, min(label) as label from ${deliveriesOfEvents('= e.event_key')} group by 1, 2
       ) r
     ) as recipients from unnest($1::uuid[]) as e (event_key)`,
    [[...new Set(eventKeys)]],
  );
  const byEvent = new Map(rows.map(({ eventKey, recipients }) => [eventKey, recipients]));
  return (eventKey) => byEvent.get(eventKey) ?? [];
}

/**
 * Takes out of a skip the webhooks that got a delivery after all, and gives undefined if none is left. That happens
 * after a reprocess, or when a crash makes an event render twice with different results.
 */
export function withoutRecipients(skip: Skip, recipients: Recipient[]): Skip | undefined {
  const webhooks = skip.webhooks.filter(({ id }) => !recipients.some(({ webhook }) => webhook === id));
  const stands = skip.reason === 'no_webhook' ? recipients.length === 0 : webhooks.length > 0;
  return stands ? { ...skip, webhooks } : undefined;
}
