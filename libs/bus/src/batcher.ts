import { setImmediate } from 'node:timers/promises';

/** Flushes whatever gathered while the last flush was out. One flush runs at a time, in order. */
export class Batcher<Item, Result = void> {
  private gathering: { items: Item[]; flushed: Promise<Result> } | undefined;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly flush: (items: Item[]) => Promise<Result>) {}

  /** Settles as the flush that takes this item does. That flush starts after this call. */
  add(item: Item): Promise<Result> {
    if (!this.gathering) {
      const items: Item[] = [];
      const flushed = this.last.then(async () => {
        await setImmediate();
        this.gathering = undefined;
        return this.flush(items);
      });
      this.last = flushed.catch(() => undefined);
      this.gathering = { items, flushed };
    }
    this.gathering.items.push(item);
    return this.gathering.flushed;
  }

  /** Resolves once everything added so far has been flushed, or has failed. */
  async idle(): Promise<void> {
    await this.last;
  }
}
