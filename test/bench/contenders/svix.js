import { Peer } from './peer.js';

export class Svix extends Peer {
  #apps = new Map();

  constructor(options) {
    super('svix', options);
  }

  async addAccount(id) {
    this.#apps.set(id, `/api/v1/app/${(await this.api.post('/api/v1/app', { name: id })).id}`);
  }

  async addWebhook(id, url, type) {
    if (type) {
      const { status, text } = await this.api.call('POST', '/api/v1/event-type', {
        name: type,
        description: type,
      });
      if (status >= 300 && status !== 409)
        throw new Error(`Svix refused an event type with ${status}: ${text}`);
    }
    await this.api.post(`${this.#apps.get(id)}/endpoint`, { url, filterTypes: type && [type] });
  }

  routeTo(id, type) {
    return {
      // Otherwise each answer would repeat the payload.
      path: `${this.#apps.get(id)}/msg?with_content=false`,
      envelope: [`{"eventId":"e-<n>","eventType":"${type}","payload":`, '}'],
    };
  }
}
