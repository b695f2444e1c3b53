import { randomUUID } from 'node:crypto';
import { type Answer, type CallOptions, type ExactJson, Hookyard as Client } from '../client/index.js';
import type { Event } from './event.js';

/** The client, and handing in events under an idempotency key, so that no retry makes a second event. */
export class Hookyard extends Client {
  send(
    event: Event | ExactJson,
    { idempotencyKey = randomUUID(), signal }: CallOptions = {},
  ): Promise<Answer<'post', '/v1/events'>> {
    return this.post('/v1/events', { body: event, idempotencyKey, signal });
  }

  /** One request, of which all events are accepted or none. */
  sendBatch(
    events: readonly (Event | ExactJson)[],
    { idempotencyKey = randomUUID(), signal }: CallOptions = {},
  ): Promise<Answer<'post', '/v1/events/batch'>> {
    return this.post('/v1/events/batch', { body: events, idempotencyKey, signal });
  }
}
