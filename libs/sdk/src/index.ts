export * from './client/index.js';
export { Hookyard } from './events/producer.js';
export type { Event } from './events/event.js';
export { type KafkaEvent, type KafkaRecord, kafkaRecord } from './events/kafka-record.js';
export {
  type ReceivedHeaders,
  VerificationError,
  type Verified,
  verify,
  type VerifyOptions,
} from './receiving/verify.js';
