import type { DeliveryError, DeliveryFacts } from '../records/delivery-records.js';
import { EXPORT_FAILED } from './event.js';

/** The data of a `document.export_failed` event, which is also the body that its trigger sends. */
export interface ExportFailed {
  event: typeof EXPORT_FAILED;
  mailbox: string;
  document: string | null;
  status: 'export_failed';
  delivery: string;
  webhook: string;
  error: DeliveryError;
}

export function exportFailed(
  { mailbox, document, id, webhook }: Pick<DeliveryFacts, 'mailbox' | 'document' | 'id' | 'webhook'>,
  error: DeliveryError,
): ExportFailed {
  return { event: EXPORT_FAILED, mailbox, document, status: 'export_failed', delivery: id, webhook, error };
}
