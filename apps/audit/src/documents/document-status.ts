import { topics } from '@hookyard/contracts';

/** Whether a delivery in the same window partition succeeded, and was either made or attempted later than this one. */
function laterSuccess(among: string, only = 'true'): string {
  const latest = (time: string): string =>
    `max(${time}) filter (where status = 'succeeded' and ${only}) over (partition by ${among}) > ${time}`;
  return `(${latest('created_at')} or ${latest('changed_at')})`;
}

/**
 * A failure is superseded once the same webhook has received the same table row later. A delivery whose `row` is null
 * carries the whole event, so it is compared with the deliveries of every row.
 */
const HAS_OPEN_FAILURE = `exists (
  select from (
    select status, case when row is null then ${laterSuccess('webhook')}
      else ${laterSuccess('webhook, row')} or ${laterSuccess('webhook', 'row is null')} end as superseded
    from audit.deliveries where event_key = e.key
  ) judged where status = 'failed' and superseded is not true
)`;

/** A document's `status` and `sent`, from its latest event `e` and that event's deliveries. */
export const DOCUMENT_STATUS = `
  select count(*) filter (where status = 'succeeded') as sent, case
    when e.type = '${topics.templateNeeded}' then 'template_needed'
    when bool_or(status = 'failed') is true and ${HAS_OPEN_FAILURE} then 'export_failed'
    when bool_or(status in ('pending', 'retrying', 'held')) then 'exporting'
    else 'processed' end as status
  from audit.deliveries where event_key = e.key`;
