import { topics } from '@hookyard/contracts';

/** Whether a success among these came from a later request than this failure, or from a later try. */
function laterSuccess(among: string, only = 'true'): string {
  const latest = (time: string): string =>
    `max(${time}) filter (where status = 'succeeded' and ${only}) over (partition by ${among}) > ${time}`;
  return `(${latest('created_at')} or ${latest('changed_at')})`;
}

/** A failure no longer counts once the same webhook has had the same row later. Having no row stands for all of them. */
const HAS_STANDING_FAILURE = `exists (
  select from (
    select status, case when row is null then ${laterSuccess('webhook')}
      else ${laterSuccess('webhook, row')} or ${laterSuccess('webhook', 'row is null')} end as mended
    from audit.deliveries where event_key = e.key
  ) judged where status = 'failed' and mended is not true
)`;

/** A document's `status` and `sent`, from its latest event `e` and that event's deliveries. */
export const DOCUMENT_STATUS = `
  select count(*) filter (where status = 'succeeded') as sent, case
    when e.type = '${topics.templateNeeded}' then 'template_needed'
    when bool_or(status = 'failed') is true and ${HAS_STANDING_FAILURE} then 'export_failed'
    when bool_or(status in ('pending', 'retrying', 'held')) then 'exporting'
    else 'processed' end as status
  from audit.deliveries where event_key = e.key`;
