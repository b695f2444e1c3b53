import { type Answer, type CallOptions, type ExactJson, Hookyard as Client } from '../client/index.js';
import type { Event } from './event.js';

/** The client, with methods that hand in typed events. */
export class Hookyard extends Client {
  send(event: Event | ExactJson, options: CallOptions = {}): Promise<Answer<'post', '/v1/events'>> {
    return this.post('/v1/events', { ...options, body: event });
  }

  /** One request, of which all events are accepted or none. */
  sendBatch(
    events: readonly (Event | ExactJson)[],
    options: CallOptions = {},
  ): Promise<Answer<'post', '/v1/events/batch'>> {
    return this.post('/v1/events/batch', { ...options, body: events });
  }
}
