export * from './bytes-before.js';
export * from './database.js';
export * from './event-store.js';
export * from './listing.js';
export * from './outbox.js';
export * from './rowset.js';
export { lock, type Sql } from './sql.js';
export * from './lifecycle.js';
