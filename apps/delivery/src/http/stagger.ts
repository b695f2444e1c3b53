import { REPLY_MS } from '../attempts/timing.js';

const GAP_MS = 3;

/**
 * Requests that began to hang together time out together, and closing and replacing hundreds of connections at once
 * would hold every other endpoint up. So they end a moment apart, within the time that a lease keeps for a reply.
 */
export class Stagger {
  private lastAt = -Infinity;

  /** How much longer a request that times out now should wait. */
  delayMs(now: number): number {
    const next = this.lastAt + GAP_MS;
    this.lastAt = next > now && next < now + REPLY_MS ? next : now;
    return this.lastAt - now;
  }
}
