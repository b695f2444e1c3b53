import { type DeliveryRequest, isTest, type WebhookState } from '@hookyard/contracts';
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
    disablesOnGone: !isTest(delivery),
    keepsItsPlace: webhook.retry?.recover === true && isInOrder && !isTest(delivery),
  };
}
