/** The deliveries that exist only in memory and in a Kafka record, whose offset must therefore not be committed yet. */
export class OpenWork {
  /** Each delivery's id and its place in the order of arrival, oldest first. */
  private readonly open = new Map<string, number>();
  private readonly waiters: { upTo: number; left: number; resolve: () => void }[] = [];
  private arrived = 0;

  has(id: string): boolean {
    return this.open.has(id);
  }

  add(id: string): void {
    this.open.set(id, ++this.arrived);
  }

  close(id: string): void {
    const place = this.open.get(id);
    if (place === undefined) return;
    this.open.delete(id);
    for (const waiter of this.waiters) if (place <= waiter.upTo) waiter.left--;
    while (this.waiters[0]?.left === 0) this.waiters.shift()?.resolve();
  }

  /** Resolves once all that is open now has been closed. It does not wait for what is added later. */
  closed(): Promise<void> {
    const left = this.open.size;
    if (left === 0) return Promise.resolve();
    return new Promise((resolve) => this.waiters.push({ upTo: this.arrived, left, resolve }));
  }
}
