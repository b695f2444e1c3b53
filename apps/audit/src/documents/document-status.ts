import { type DocumentStatus, topics } from '@hookyard/contracts';
import type { DeliveryRow } from '../projection/rows.js';

export type Progress = Pick<DeliveryRow, 'webhook' | 'row' | 'status' | 'createdAt' | 'changedAt'>;

/** A failure no longer counts once the same webhook has had the same row from a later try or a later request. */
function hasStandingFailure(deliveries: Progress[]): boolean {
  const failures = deliveries.filter(({ status }) => status === 'failed');
  if (failures.length === 0) return false;
  const successes = new Map<string, Progress[]>();
  for (const success of deliveries.filter(({ status }) => status === 'succeeded')) {
    for (const key of [success.webhook, `${success.webhook} ${String(success.row)}`]) {
      if (successes.get(key)?.push(success) === undefined) successes.set(key, [success]);
    }
  }
  return failures.some(({ webhook, row, createdAt, changedAt }) => {
    const keys = row === null ? [webhook] : [`${webhook} ${row}`, `${webhook} null`];
    return !keys.some((key) =>
      successes.get(key)?.some((success) => success.createdAt > createdAt || success.changedAt > changedAt),
    );
  });
}

/** From a document's latest event, and that event's deliveries. */
export function documentStatus(eventType: string, deliveries: Progress[]): DocumentStatus {
  if (eventType === topics.templateNeeded) return 'template_needed';
  if (hasStandingFailure(deliveries)) return 'export_failed';
  const unfinished = deliveries.some(
    ({ status }) => status === 'pending' || status === 'retrying' || status === 'held',
  );
  return unfinished ? 'exporting' : 'processed';
}
