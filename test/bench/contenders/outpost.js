import { Peer } from './peer.js';

/** It must run without `TOPICS`, so that it takes any. */
export class Outpost extends Peer {
  constructor(options) {
    super('outpost', options);
  }

  addAccount(id) {
    return this.api.put(`/api/v1/tenants/${id}`, {});
  }

  addWebhook(id, url, type = '*') {
    return this.api.post(`/api/v1/tenants/${id}/destinations`, {
      type: 'webhook',
      topics: [type],
      config: { url },
    });
  }

  routeTo(id, type) {
    const head = `{"id":"${id}-<n>","tenant_id":"${id}","topic":"${type}","eligible_for_retry":true,"data":`;
    return { path: '/api/v1/publish', envelope: [head, '}'] };
  }
}
