import { randomUUID } from 'node:crypto';
import { type Answer, type CallOptions, type ExactJson, Hookyard as Client } from '../client/index.js';
import type { Event } from './event.js';

/** The API client, plus methods that send events with an idempotency key, so that a retry makes no second event. */
export class Hookyard extends Client {
  send(
    event: Event | ExactJson,
    { idempotencyKey = randomUUID(), signal }: CallOptions = {},
  ): Promise<Answer<'post', '/v1/events'>> {
    return this.post('/v1/events', { body: event, idempotencyKey, signal });
  }

  /** Sends the events in one request. Either all of them are accepted or none is. */
  sendBatch(
    events: readonly (Event | ExactJson)[],
    { idempotencyKey = randomUUID(), signal }: CallOptions = {},
  ): Promise<Answer<'post', '/v1/events/batch'>> {
    return this.post('/v1/events/batch', { body: events, idempotencyKey, signal });
  }
}
