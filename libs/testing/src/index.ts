export * from './api.js';
export * from './eventually.js';
export * from './installation.js';
export * from './kcat.js';
export * from './program.js';
export * from './receiver.js';
export * from './tenant.js';
export * from './test-flow.js';
