const HALF_LIFE_MS = 2000;
/** After this long, any cost has faded to almost nothing. */
const FORGET_MS = 30_000;

/** How much time each of several things has taken lately. Serving the cheapest first keeps a costly one from delaying it. */
export class RecentCost {
  private readonly costs = new Map<string, { ms: number; at: number }>();

  of(name: string, now = performance.now()): number {
    const cost = this.costs.get(name);
    return cost && now - cost.at < FORGET_MS ? cost.ms * 2 ** ((cost.at - now) / HALF_LIFE_MS) : 0;
  }

  add(name: string, ms: number, now = performance.now()): void {
    const sum = this.of(name, now) + ms;
    // The map stays in order of time, so that what is old can be dropped from its front.
    this.costs.delete(name);
    this.costs.set(name, { ms: sum, at: now });
    for (const [oldest, { at }] of this.costs) {
      if (now - at < FORGET_MS) break;
      this.costs.delete(oldest);
    }
  }

  /** The share of the time that each has taken lately. It is 1 for one that has long been busy without a break. */
  shares(): [name: string, share: number][] {
    return Array.from(this.costs.keys(), (name) => [name, (this.of(name) * Math.LN2) / HALF_LIFE_MS]);
  }

  /** The first of the items whose name has the least cost. */
  cheapest<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item | undefined {
    const now = performance.now();
    let best: { item: Item; ms: number } | undefined;
    for (const item of items) {
      const ms = this.of(nameOf(item), now);
      if (!best || ms < best.ms) best = { item, ms };
    }
    return best?.item;
  }
}
