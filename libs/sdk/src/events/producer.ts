import {
  type Answer,
  type CallOptions,
  type ExactJson,
  Hookyard as Client,
  type Schemas,
} from '../client/index.js';
import type { Event } from './event.js';

const POLL_WAIT_SECONDS = 20;

/** The client, with methods that hand in typed events and poll for messages. */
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

  /**
   * Gives a polling webhook's messages, oldest first, and waits for more until the signal aborts. A message is
   * acknowledged only after the loop's body has finished with it, so one at which the loop throws or breaks comes again.
   */
  async *messages(
    webhook: string,
    { signal }: Pick<CallOptions, 'signal'> = {},
  ): AsyncGenerator<Schemas['PolledMessage']> {
    const [path, query] = [{ id: webhook }, { waitSeconds: POLL_WAIT_SECONDS }];
    for (;;) {
      const { items } = await this.get('/v1/webhooks/{id}/messages', { path, query, signal });
      const ids: string[] = [];
      try {
        for (const message of items) {
          signal?.throwIfAborted();
          yield message;
          ids.push(message.id);
        }
      } finally {
        if (ids.length > 0) await this.post('/v1/webhooks/{id}/messages/ack', { path, body: { ids } });
      }
    }
  }
}
