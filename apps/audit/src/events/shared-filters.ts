import type { DeliveryQuery } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import type { Where } from '@hookyard/store';

/** The filters that deliveries and story entries share. Documents and events are found through the events' indexes. */
export function sharedFilters(
  caller: Caller,
  query: Pick<DeliveryQuery, 'mailbox' | 'webhook' | 'document' | 'event'>,
): Where {
  return caller
    .where()
    .given('mailbox = ?', query.mailbox)
    .given('webhook = ?', query.webhook)
    .given('event_key = any (array(select key from audit.events where document = ?))', query.document)
    .given('event_key = any (array(select key from audit.events where id = ?))', query.event);
}
