export * from './event-erasure.js';
