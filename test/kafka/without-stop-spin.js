// Loaded into a program to take out one patch: KafkaJS keeps its own fetch loop, whatever is assigned in its place.
import Runner from 'kafkajs/src/consumer/runner.js';

const { fetch } = Runner.prototype;
Object.defineProperty(Runner.prototype, 'fetch', { get: () => fetch, set: () => {} });
