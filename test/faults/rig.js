import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'undici';

export const newKey = () => randomBytes(16).toString('hex');

export function pidIn(file) {
  return parseInt(readFileSync(file, 'utf8'));
}

/** An installation under test, and a load balancer in front of it. */
export class Rig {
  operatorKey = newKey();
  account = 'acme';
  #agent = new Agent({ headersTimeout: 30_000, bodyTimeout: 30_000 });
  #calls = 0;

  /** Takes instances in turn, and tries the next only when one takes no connection, which is safe for any request. */
  async call(method, path, body, headers = {}) {
    const instances = this.instancesFor(path, method);
    const first = this.#calls++;
    for (let tried = 1; ; tried++) {
      try {
        const answer = await request(instances[(first + tried) % instances.length].url + path, {
          method,
          body,
          dispatcher: this.#agent,
          headers: {
            authorization: `Bearer ${this.operatorKey}`,
            ...(path !== '/v1/accounts' && { 'hookyard-account': this.account }),
            ...headers,
          },
        });
        return { status: answer.statusCode, text: await answer.body.text() };
      } catch (error) {
        if (error.code !== 'ECONNREFUSED' || tried >= instances.length) throw error;
      }
    }
  }

  async json(method, path, body) {
    const { status, text } = await this.call(method, path, body && JSON.stringify(body));
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${text}`);
    return JSON.parse(text);
  }

  async all(path) {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await this.json('GET', `${path}?limit=1000&cursor=${cursor}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }

  async destroy() {
    await this.#agent.destroy();
  }
}
