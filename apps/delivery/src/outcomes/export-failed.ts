import {
  type DeliveryError,
  type DeliveryRequest,
  eventKey,
  EXPORT_FAILED,
  exportFailed,
  type OutgoingRecord,
  renderRequested,
} from '@hookyard/contracts';

/**
 * The `document.export_failed` event for a delivery that has failed for good. A failed delivery of that event raises
 * none, which prevents a loop.
 */
export function exportFailedRecords(
  { delivery, via }: DeliveryRequest,
  error: DeliveryError,
  at: string,
): OutgoingRecord[] {
  const { account, mailbox, document, position } = delivery;
  if (document === null || delivery.eventType === EXPORT_FAILED) return [];
  const name = { account, mailbox, type: EXPORT_FAILED, id: `${delivery.id}.${delivery.round}` };
  const event = {
    key: eventKey(name),
    ...name,
    document,
    occurredAt: at,
    acceptedAt: at,
    position,
    task: null,
    firstRow: null,
    via: via ?? null,
  };
  const data = Buffer.from(JSON.stringify(exportFailed(delivery, error)));
  return [renderRequested.encode({ do: 'render', event, request: null, webhook: null }, data)];
}
