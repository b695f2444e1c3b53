import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import { eventOf, now } from './payload.js';

const CONNECTIONS = 64;

/** Hands in numbered events, and notes when each was due. */
export class Load {
  #pool;
  #headers;
  #next = 0;

  constructor(url, key) {
    this.#pool = new Pool(url, { connections: CONNECTIONS });
    this.#headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  }

  /** As fast as they are accepted. */
  async flood({ events, batch = 1, callers = CONNECTIONS }) {
    const due = new Map();
    const caller = async () => {
      while (due.size < events) await this.#post(Math.min(batch, events - due.size), due, now());
    };
    await Promise.all(Array.from({ length: callers }, caller));
    return due;
  }

  /** On a fixed schedule, however slow the answers are, so that a stall counts against every event that it delays. */
  async pace({ events, perSecond }) {
    const due = new Map();
    const posts = [];
    const start = now();
    for (let n = 0; n < events; n++) {
      const at = start + (n * 1000) / perSecond;
      while (at > now()) await sleep(1);
      posts.push(this.#post(1, due, at));
    }
    await Promise.all(posts);
    return due;
  }

  close() {
    return this.#pool.close();
  }

  async #post(count, due, at) {
    const numbers = Array.from({ length: count }, () => this.#next++);
    for (const n of numbers) due.set(n, at);
    const path = count > 1 ? '/v1/events/batch' : '/v1/events';
    const { statusCode, body } = await this.#pool.request({
      method: 'POST',
      path,
      headers: this.#headers,
      body: numbers.map(eventOf).join('\n'),
    });
    const text = await body.text();
    if (statusCode !== 202) throw new Error(`${path} answered ${statusCode}: ${text}`);
  }
}
