import Runner from 'kafkajs/src/consumer/runner.js';

/**
 * Ends the fetch loop of a stopped consumer. When a broker comes or goes, KafkaJS stops its fetchers and starts new ones,
 * even if the consumer was stopped in between, as it is when the process shuts down or the bus replaces it. A stopped
 * consumer answers each fetch at once with nothing, so the new fetchers loop for ever, and the process never returns to
 * its event loop.
 *
 * Upstream: no issue was found for this. https://github.com/tulios/kafkajs/issues/1384 is another spin of the same
 * loop, with no broker left, and its fix does not cover this one.
 * Test: test/kafka/three-brokers.slow.test.ts
 */
export function patchStopSpin(): void {
  const { fetch } = Runner.prototype;
  Runner.prototype.fetch = function (nodeId): Promise<unknown[]> {
    if (!this.running) void this.fetchManager.stop();
    return fetch.call(this, nodeId);
  };
}
