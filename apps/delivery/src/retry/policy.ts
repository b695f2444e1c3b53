import { type DeliveryFacts, isMake, isTest, type WebhookState } from '@hookyard/contracts';
import type { RetryPolicy } from './next-step.js';

export function policyOf(
  webhook: WebhookState,
  delivery: DeliveryFacts,
  defaultDelays: number[],
): RetryPolicy {
  return {
    delays: isTest(delivery) ? [] : (webhook.retry?.delays ?? defaultDelays),
    onReadTimeout: webhook.retry?.onReadTimeout ?? false,
    // With a placeholder, a 410 may be about one record's address and not about the webhook.
    disablesOnGone: webhook.placeholders.length === 0 && !isTest(delivery),
    onQueueFull: isMake(webhook),
  };
}
