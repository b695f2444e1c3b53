import kafkajs, { type Kafka, type KafkaConfig } from 'kafkajs';
import type { Logger } from 'pino';
import { patchKafkaJs } from './kafkajs/index.js';
import { saslOptions, type SignIn } from './sasl/sign-in.js';

/** Hashes a key with Murmur2, so that it goes to the same partition as from Java's client. */
export const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;

export interface KafkaAccess extends Pick<KafkaConfig, 'ssl'> {
  brokers: string[];
  sasl?: SignIn;
  /** This is put before the name of every topic and consumer group. */
  prefix: string;
  /** How long a consumer may be silent before its group goes on without it. */
  sessionMs: number;
}

export function createClient({ brokers, ssl, sasl }: KafkaAccess, log: Logger): Kafka {
  patchKafkaJs();
  return new kafkajs.Kafka({
    clientId: 'hookyard',
    brokers,
    ssl,
    sasl: sasl && saslOptions(sasl),
    connectionTimeout: 5000,
    requestTimeout: 15_000,
    // Every field is set, because KafkaJS has other defaults when NODE_ENV is "test".
    retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000, factor: 0.2, multiplier: 2 },
    logLevel: kafkajs.logLevel.WARN,
    // KafkaJS logs every failed attempt as an error. The caller gets the last failure, and logs it once.
    logCreator: () => (entry) => log.debug(`kafkajs: ${entry.log.message}`),
  });
}
