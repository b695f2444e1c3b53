import { REPLY_MS } from '../../attempts/timing.js';

const GAP_MS = 3;

/**
 * Spreads timeouts a few milliseconds apart. Requests that began to hang together time out together, and replacing
 * hundreds of connections at once would delay every other endpoint. The added wait stays under `REPLY_MS`, which each
 * lease allows for.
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
