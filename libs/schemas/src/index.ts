export { type Case, SchemaChecker } from './checking/schema-checker.js';
export { type Departure, TOO_COSTLY } from './protocol.js';
