import { topics } from '@hookyard/contracts';
import { EVENT_OUTCOME } from '../outcomes/event-outcome.js';
import { isSameDocument } from './document-name.js';

/**
 * The condition of the indexes that list documents by time. Unlike `document is not null`, it does not follow from
 * `document = $1`, so Postgres cannot mistake those indexes for a way to find one document.
 */
export const ABOUT_A_DOCUMENT = 'length(document) > 0';

/** The event that decides a document's status, given SQL for the document's id, mailbox and account. */
export function latestEventOf(name: string): string {
  return `select * from (
      select key, id, type, standing, occurred_at, accepted_at, position from audit.events
      where ${isSameDocument('document, mailbox, account', name)}
      order by standing desc, occurred_at desc fetch first row with ties
    ) tied order by type = '${topics.documentProcessed}' desc, accepted_at desc, position desc, key limit 1`;
}

/**
 * A document's `status`, `outcome` and `sent`, from its latest event `e`. A document `is_ordinary` if that event has one
 * delivery, which has succeeded or waits for an attempt.
 */
export const DOCUMENT_STATUS = `
  select sent, outcome, case
    when e.type = '${topics.templateNeeded}' then 'template_needed'
    when outcome = 'failed' then 'export_failed'
    when outcome = 'pending' then 'exporting'
    else 'processed' end as status, has_one_plain_delivery and e.type <> '${topics.templateNeeded}' as is_ordinary
  from (${EVENT_OUTCOME}) o`;
