export * from './json.js';
export * from './numbers.js';
export * from './read.js';
export { JsonError } from './scan.js';
export * from './values.js';
