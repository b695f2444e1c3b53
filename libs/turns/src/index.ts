export * from './company.js';
export * from './fair-share.js';
export * from './lists.js';
export * from './recent-cost.js';
export * from './take-turns.js';
export { atOnce, sliceIsOver, waitFor, type Work } from './work.js';
