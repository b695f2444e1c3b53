import { type DeliveryRequest, isMake, isTest, type WebhookState } from '@hookyard/contracts';
import { orderKeyOf } from '../holding/order-keys.js';
import type { RetryPolicy } from './next-step.js';

export function policyOf(
  webhook: WebhookState,
  request: DeliveryRequest,
  defaultDelays: number[],
): RetryPolicy {
  const { delivery } = request;
  const isInOrder = orderKeyOf(request, webhook.ordered) !== null;
  return {
    delays: isTest(delivery) ? [] : (webhook.retry?.delays ?? defaultDelays),
    onReadTimeout: webhook.retry?.onReadTimeout ?? false,
    // With a placeholder, a 410 may be about one record's address and not about the webhook.
    disablesOnGone: webhook.placeholders.length === 0 && !isTest(delivery),
    onQueueFull: isMake(webhook),
    keepsItsPlace: webhook.retry?.recover === true && isInOrder && !isTest(delivery),
  };
}
