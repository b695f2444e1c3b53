export * from './client-credentials.js';
export * from './token-cache.js';
