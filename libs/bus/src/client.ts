import kafkajs, { type Kafka, type KafkaConfig } from 'kafkajs';
import Runner from 'kafkajs/src/consumer/runner.js';
import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';
import type { Logger } from 'pino';
import './fetching.js';

// Left alone, every idle KafkaJS connection wakes each millisecond.
const scheduleCheck = RequestQueue.prototype.scheduleCheckPendingRequests;
RequestQueue.prototype.scheduleCheckPendingRequests = function (): void {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

// A consumer that is stopped just as a broker comes or goes starts its fetchers anew. Those get nothing, at once and for
// ever, and the process never returns to its event loop.
const { fetch: fetchFrom } = Runner.prototype;
Runner.prototype.fetch = function (nodeId): Promise<unknown[]> {
  if (!this.running) void this.fetchManager.stop();
  return fetchFrom.call(this, nodeId);
};

/** Murmur2, as in Java's client. */
export const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;

export interface KafkaAccess extends Pick<KafkaConfig, 'ssl' | 'sasl'> {
  brokers: string[];
  /** Goes before the name of every topic and consumer group. */
  prefix: string;
  /** How long a consumer may be silent before its group goes on without it. */
  sessionMs: number;
}

export function createClient({ brokers, ssl, sasl }: KafkaAccess, log: Logger): Kafka {
  return new kafkajs.Kafka({
    clientId: 'hookyard',
    brokers,
    ssl,
    sasl,
    connectionTimeout: 5000,
    requestTimeout: 15_000,
    // Set in full, because KafkaJS has other defaults when NODE_ENV is "test".
    retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000, factor: 0.2, multiplier: 2 },
    logLevel: kafkajs.logLevel.WARN,
    // It logs each try as an error. What matters comes back to the caller, who says it once.
    logCreator: () => (entry) => log.debug(`kafkajs: ${entry.log.message}`),
  });
}
