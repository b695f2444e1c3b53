import { IS_SUPERSEDED, IS_UNFINISHED, WAS_EVER_DELIVERED } from '../deliveries/siblings.js';
import { deliveriesOfEvents } from '../events/by-index.js';
import { PRECEDENCE } from '../events/precedence.js';
import { waitsOf } from '../story/waits.js';

/**
 * The delivery of the event `e` that is furthest from done, or no row if every webhook has what it was to get. A failure
 * comes first, then an unfinished delivery, and then a cancelled one.
 */
export const DECIDING_DELIVERY = `
  select id, label, row, status, detail from (
    select id, label, row, status, detail, changed_at, case status
      when 'failed' then ${IS_SUPERSEDED} when 'cancelled' then ${WAS_EVER_DELIVERED} else status = 'succeeded' end as resolved
    from ${deliveriesOfEvents('= e.key')}
  ) judged where not resolved
  order by array_position(array['failed', 'retrying', 'held', 'pending', 'cancelled'], status), changed_at desc, id limit 1`;

/**
 * The `sent` and `outcome` of the event `e`, and whether it still `waits` to be rendered for a webhook.
 * Siblings are compared only if a delivery failed or was cancelled.
 */
export const EVENT_OUTCOME = `
  select sent, case when waits and outcome <> 'failed' then 'pending' else outcome end as outcome, waits,
    has_one_plain_delivery and not waits as has_one_plain_delivery
  from (
    select count(*) filter (where status = 'succeeded') as sent, case
      when e.standing = ${PRECEDENCE.reusedId} then 'id_reused'
      when count(*) = 0 then 'not_sent'
      when bool_or(status in ('failed', 'cancelled')) then coalesce(
        (select case when ${IS_UNFINISHED} then 'pending' else status end from (${DECIDING_DELIVERY}) deciding), 'delivered')
      when bool_or(${IS_UNFINISHED}) then 'pending'
      else 'delivered' end as outcome,
      count(*) = 1 and bool_and(request is null and status in ('pending', 'succeeded')) as has_one_plain_delivery,
      exists (${waitsOf('e.key')}) as waits
    from audit.deliveries where event_key = e.key
  ) by_deliveries`;
