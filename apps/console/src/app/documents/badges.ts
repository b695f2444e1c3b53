import type { Schemas } from '@hookyard/sdk/client';
import type { BadgeStyle } from '../ui/badge';

export type Status = Schemas['DocumentSummary']['status'];
export type Outcome = Schemas['DocumentSummary']['outcome'];

export const DOCUMENT_STATUSES: Record<Status, BadgeStyle> = {
  processed: { label: 'Processed', tone: 'success' },
  exporting: { label: 'Exporting', tone: 'info' },
  export_failed: { label: 'Export failed', tone: 'danger' },
  template_needed: { label: 'Template needed', tone: 'warning' },
};

export const OUTCOMES: Record<Outcome, BadgeStyle> = {
  delivered: { label: 'Delivered', tone: 'success' },
  pending: { label: 'Pending', tone: 'info' },
  failed: { label: 'Failed', tone: 'danger' },
  cancelled: { label: 'Cancelled', tone: 'warning' },
  not_sent: { label: 'Sent to nobody', tone: 'warning' },
  id_reused: { label: 'Id reused', tone: 'danger' },
};

/**
 * The badge of a document, or of an event, which has no status. The status `processed` says only that nothing failed
 * and nothing waits, so it is shown, in green, only if the document was also delivered.
 */
export function badgeOf(status: Status | null, outcome: Outcome): BadgeStyle {
  const outcomeDecides =
    status === null || outcome === 'id_reused' || (status === 'processed' && outcome !== 'delivered');
  return outcomeDecides ? OUTCOMES[outcome] : DOCUMENT_STATUSES[status];
}
