export * from './bus.js';
export type { KafkaAccess } from './client.js';
export * from './consumer.js';
export * from './deadline.js';
export { firstUnhandled } from './backlog/progress.js';
export * from './place/checkpoints.js';
export type { Lag } from './positions.js';
export type { Span } from './span.js';
export type { Assignment, Postponed, Subscription, Turns } from './subscription.js';
export type { TopicRefusal } from './topic-fitting.js';
export type { TopicFaults } from './topic-keeper.js';
export {
  inheritedSafeguards,
  planOf,
  type TopicSettings,
  type TopicState,
  USUAL_REPLICAS,
} from './topic-plan.js';
