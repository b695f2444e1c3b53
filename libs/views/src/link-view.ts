import type { Bus } from '@hookyard/bus';
import { type FlowChange, flowChanged, type Link } from '@hookyard/contracts';
import type { Logger } from 'pino';
import { Follower, FRESH_MS } from './follower.js';
import { hashKey } from './hash-key.js';

/** This process's copy of the flows' links, which follows `flow.changed`. */
export class LinkView {
  readonly follower: Follower<FlowChange>;
  /** Each flow's latest record. */
  readonly latest = new Map<string, FlowChange>();
  private readonly byHash = new Map<string, Link>();

  constructor(bus: Bus, log: Logger) {
    this.follower = new Follower(bus, log, flowChanged, (change) => this.apply(change));
  }

  all(): Iterable<Link> {
    return this.byHash.values();
  }

  /** Finds a token's link. The view is synced before a token is called unknown, so a link works as soon as it is made. */
  async find(token: string): Promise<Link | undefined> {
    const hash = hashKey(token);
    await this.follower.syncedWithin(FRESH_MS);
    if (!this.byHash.has(hash)) await this.follower.sync();
    return this.byHash.get(hash);
  }

  private apply(change: FlowChange): void {
    const previous = this.latest.get(change.id);
    if (previous && previous.version >= change.version) return;
    this.latest.set(change.id, change);
    if (previous?.link) this.byHash.delete(previous.link.tokenHash);
    if (change.link) this.byHash.set(change.link.tokenHash, change.link);
  }
}
