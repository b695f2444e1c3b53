import { Peer } from './peer.js';

const CONFLICT = 409;

/** Svix's open-source server. An account is an application, a webhook an endpoint, and an event a message. */
export class Svix extends Peer {
  constructor(options) {
    super('svix', options);
  }

  addAccount(id) {
    return this.api.post('/api/v1/app', { name: id, uid: id });
  }

  async addWebhook(id, url, type) {
    if (type) await this.#declare(type);
    return this.api.post(`/api/v1/app/${id}/endpoint`, { url, eventTypes: type && [type] });
  }

  /** Svix repeats the payload in its answer unless it is told not to, which no other contender has to do. */
  routeTo(id, type) {
    const head = `{"eventId":"${id}-<n>","eventType":"${type}","payload":`;
    return { path: `/api/v1/app/${id}/msg?with_content=false`, envelope: [head, '}'] };
  }

  /** An endpoint may subscribe only to declared event types. All applications share them, so one may exist already. */
  async #declare(name) {
    const { status, text } = await this.api.call('POST', '/api/v1/event-type', { name, description: name });
    if (status >= 300 && status !== CONFLICT)
      throw new Error(`POST /api/v1/event-type answered ${status}: ${text}`);
  }
}
