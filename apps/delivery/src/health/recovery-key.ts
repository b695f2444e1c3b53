import { type DeliveryFacts, deliveryId } from '@hookyard/contracts';

/**
 * The key of a delivery in `delivery.exhausted`: the id that its event's first delivery had. A reprocess or a replay
 * sends the same event under a new id, and shares this key, so that recovery sends the event only once.
 */
export function recoveryKeyOf({ eventKey, webhook, row }: DeliveryFacts): string {
  return deliveryId(eventKey, webhook, row, null);
}
