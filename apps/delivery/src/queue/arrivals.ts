import {
  type DeliveryRequest,
  type IncomingRecord,
  isBacklogNote,
  readDeliveryRequest,
} from '@hookyard/contracts';
import type { RegistryView } from '@hookyard/views';
import { orderKeyOf } from '../holding/order-keys.js';
import { isPolled } from '../polling/parked-rows.js';
import type { Arrival } from './enqueue.js';

/**
 * Splits a batch into deliveries to queue and requests to cancel. It drops backlog notes and erased deliveries, and keeps only the
 * highest round of a delivery that comes more than once.
 */
export function readRequests(
  records: IncomingRecord[],
  view: RegistryView,
): { arrivals: Arrival[]; cancels: DeliveryRequest[] } {
  const cancels: DeliveryRequest[] = [];
  const arrivals = new Map<string, Arrival>();
  for (const record of records) {
    if (isBacklogNote(record)) continue;
    const { head, payload } = readDeliveryRequest(record);
    const { id, round, webhook } = head.delivery;
    if (view.erasures.coverRequest(head)) continue;
    if (head.cancelledBy !== undefined) {
      cancels.push(head);
    } else if (round > (arrivals.get(id)?.delivery.round ?? -1)) {
      const settings = view.webhook(webhook);
      const orderKey = orderKeyOf(head, settings?.ordered ?? false);
      const parked = isPolled(settings) && head.failure === null;
      arrivals.set(id, { body: payload, leaseEnd: null, orderKey, parked, ...head });
    }
  }
  return { arrivals: [...arrivals.values()], cancels };
}
