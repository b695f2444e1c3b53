export * from './batcher.js';
export * from './bus.js';
export type { KafkaAccess } from './client.js';
export * from './consumer.js';
export * from './patience.js';
export type { Lag, Span } from './positions.js';
export { planOf, type TopicSettings } from './topic-plan.js';
