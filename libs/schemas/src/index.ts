export { type Case, SchemaChecker } from './checking/schema-checker.js';
export { embedSchema } from './embed-schema.js';
export { mismatchOf } from './mismatch.js';
export { type Departure, TOO_COSTLY } from './protocol.js';
