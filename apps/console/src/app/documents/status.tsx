import type { Schemas } from '@hookyard/sdk/client';
import { Badge, type BadgeStyle } from '../ui/badge';

type Summary = Pick<Schemas['DocumentSummary'], 'status' | 'sent'>;

export const DOCUMENT_STATUSES: Record<Summary['status'], BadgeStyle> = {
  processed: { label: 'Processed', tone: 'success' },
  exporting: { label: 'Exporting', tone: 'info' },
  export_failed: { label: 'Export failed', tone: 'danger' },
  template_needed: { label: 'Template needed', tone: 'warning' },
};

export const wentToNobody = ({ status, sent }: Summary) => status === 'processed' && sent === 0;

export function DocumentStatus({ document }: { document: Summary }) {
  return (
    <span className="row wrap">
      <Badge {...DOCUMENT_STATUSES[document.status]} />
      {wentToNobody(document) && <Badge tone="warning" label="Sent to nobody" />}
    </span>
  );
}
