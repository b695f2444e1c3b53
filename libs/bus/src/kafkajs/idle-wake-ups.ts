import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';

/**
 * Keeps an idle connection asleep. KafkaJS sets a timer to look at its queue of requests even when the queue is empty,
 * and the delay is negative, so every connection wakes the process each millisecond.
 *
 * Upstream: https://github.com/tulios/kafkajs/issues/1556 and https://github.com/tulios/kafkajs/issues/1704
 * Test: test/kafka/idle-wake-ups.test.ts
 */
export function patchIdleWakeUps(): void {
  const { scheduleCheckPendingRequests } = RequestQueue.prototype;
  RequestQueue.prototype.scheduleCheckPendingRequests = function (): void {
    if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
  };
}
