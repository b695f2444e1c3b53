export { Hookyard, type HookyardOptions } from './client.js';
export { type FieldError, HookyardError } from './error.js';
export { ExactJson, stringifyExact } from './exact-json.js';
export { newIdempotencyKey } from './transport.js';
export type {
  Answer,
  Arguments,
  Body,
  Call,
  CallOptions,
  Item,
  ListPath,
  Method,
  PathOf,
  Query,
  Schemas,
  Sendable,
} from './types.js';
