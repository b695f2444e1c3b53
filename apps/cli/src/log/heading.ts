import type { Schemas } from '@hookyard/sdk';
import { counted } from '../terminal/output.js';

type Summary = Schemas['DocumentSummary'];

/** The outcomes that a document's status does not show. */
const HIDDEN_OUTCOMES: Partial<Record<Summary['outcome'], string>> = {
  cancelled: 'cancelled',
  not_sent: 'sent to nobody',
  id_reused: 'not sent',
};

/** The lines above a story: the document's status, and its cause unless all is well. */
export function headingOf({ mailbox, id, status, outcome, detail, sent }: Summary): string[] {
  const hidden = status === 'processed' ? HIDDEN_OUTCOMES[outcome] : undefined;
  const state = hidden ? `${status} but ${hidden}` : status;
  const line = `${mailbox}/${id}: ${state}, ${counted(sent, 'delivery', 'deliveries')} succeeded`;
  return detail === null ? [line] : [line, detail];
}
