import { topics } from '@hookyard/contracts';
import { EVENT_OUTCOME } from '../outcomes/event-outcome.js';

/** A document's `status`, `outcome` and `sent`, from its latest event `e`. */
export const DOCUMENT_STATUS = `
  select sent, outcome, case
    when e.type = '${topics.templateNeeded}' then 'template_needed'
    when outcome = 'failed' then 'export_failed'
    when outcome = 'pending' then 'exporting'
    else 'processed' end as status
  from (${EVENT_OUTCOME}) o`;
