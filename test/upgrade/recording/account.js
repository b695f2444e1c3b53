import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { eventually } from '@hookyard/testing';
import { ENDPOINT_HOST } from '../outside.js';

export const FLOW_SECRET = 'the secret of a sender';

/** A call that hands in an event. `data` is JSON text, so that its spelling is kept. */
export function eventCall(mailbox, id, data = `{"id":"${id}"}`, fields = {}) {
  const head = JSON.stringify({ type: 'document.processed', mailbox, id, document: id, ...fields });
  return { as: 'publish', method: 'POST', path: '/v1/events', body: `${head.slice(0, -1)},"data":${data}}` };
}

export function taskCall(id, titles) {
  const fields = { type: titles ? 'task.data' : 'task.finished', document: undefined };
  const task = { id: 3920415, name: 'Books', urls: ['https://example.com/list'] };
  return eventCall('task', id, JSON.stringify(titles?.map((title) => ({ title })) ?? null), {
    ...fields,
    task,
  });
}

/** A call to a flow's link, signed as GitHub signs. */
export function hookCall(flow, id, body, secret = FLOW_SECRET) {
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  const headers = { 'x-github-delivery': id, 'x-hub-signature-256': signature };
  return { method: 'POST', path: `${new URL(flow.url).pathname}?source=shop`, headers, body };
}

/** The account that the recording fills, with the names of all that it has made. */
export class Account {
  keys = {};
  /** The webhooks, by the names of their endpoints. */
  webhooks = {};
  flows = {};
  /** The deliveries and runs that the steps after the upgrade come back to. */
  ids = {};

  constructor(release, outside) {
    Object.assign(this, { release, outside });
  }

  get api() {
    return this.release.api(this.keys.admin);
  }

  /** Makes a webhook, and a mailbox of the same name unless `fields` names one. */
  async webhook(name, fields = {}, notify = undefined) {
    if (!fields.mailbox) await this.api.post('/v1/mailboxes', { id: name, notify });
    const webhook = { mailbox: name, name, url: `http://${ENDPOINT_HOST}/${name}`, ...fields };
    const { id, secret } = await this.api.post('/v1/webhooks', webhook);
    this.webhooks[name] = {
      id,
      secret,
      token: fields.token,
      ordered: fields.ordered ?? fields.trigger === 'task',
    };
    return `/v1/webhooks/${id}`;
  }

  async flow(name, steps, fields = {}) {
    const verify = { scheme: 'github', secret: FLOW_SECRET };
    this.flows[name] = await this.api.post('/v1/flows', { name, steps, verify, ...fields });
    return `/v1/flows/${this.flows[name].id}`;
  }

  call({ as, method, path, headers = {}, body }) {
    return this.release.api(this.keys[as]).withHeaders(headers).call(method, path, body);
  }

  async accept(...calls) {
    for (const call of calls) {
      const { status, text } = await this.call(call);
      assert.equal(status, 202, text);
    }
  }

  /** Hands in a document for each id. */
  send(mailbox, ...ids) {
    return this.accept(...ids.map((id) => eventCall(mailbox, id)));
  }

  /** A list's items, oldest first, once they have these statuses in some order. */
  listed(path, ...statuses) {
    return eventually(async () => {
      const items = (await this.api.all(path)).reverse();
      assert.deepEqual([path, ...items.map(({ status }) => status).sort()], [path, ...statuses.sort()]);
      return items;
    }, 60_000);
  }

  deliveries(name, ...statuses) {
    return this.listed(`/v1/deliveries?webhook=${this.webhooks[name].id}`, ...statuses);
  }

  runs(name, ...statuses) {
    return this.listed(`/v1/flows/${this.flows[name].id}/runs`, ...statuses);
  }

  received(name, count) {
    return eventually(() => assert.equal(this.outside.requestsTo(name).length, count, name), 60_000);
  }
}
