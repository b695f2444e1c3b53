export * from './batcher.js';
export * from './bus.js';
export * from './consumer.js';
export * from './patience.js';
