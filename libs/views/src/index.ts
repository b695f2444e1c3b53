export * from './erasures.js';
export * from './follower.js';
export * from './hash-key.js';
export * from './link-view.js';
export * from './registry-view.js';
