import { setImmediate } from 'node:timers/promises';

export interface BatcherOptions {
  /**
   * If a flush fails, the items that were added during it fail too. No caller then waits for two timeouts, and no item
   * is written after an earlier one that was lost.
   */
  failTogether?: boolean;
  /** How long a batch waits for more items before it is flushed. An urgent item ends the wait. */
  lingerMs?: number;
}

function linger(ms: number | undefined): { elapsed?: Promise<void>; cutShort: () => void } {
  let cutShort = (): void => undefined;
  if (ms === undefined) return { cutShort };
  const elapsed = new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, ms);
    cutShort = () => {
      clearTimeout(timer);
      resolve();
    };
  });
  return { elapsed, cutShort };
}

/** Collects items while a flush is running, and passes them all to the next. One flush runs at a time, in order. */
export class Batcher<Item, Result = void> {
  private next: { items: Item[]; flushed: Promise<Result>; cutShort: () => void } | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private inFlight: Promise<unknown> | undefined;

  constructor(
    private readonly flush: (items: Item[]) => Promise<Result>,
    private readonly options: BatcherOptions = {},
  ) {}

  /** Settles as the flush that takes this item does. That flush starts after this call. */
  add(item: Item, urgent = false): Promise<Result> {
    if (!this.next) {
      const items: Item[] = [];
      const { elapsed, cutShort } = linger(this.options.lingerMs);
      const flushed = this.flushAfter(Promise.all([this.last, elapsed]), items);
      this.last = flushed.catch(() => undefined);
      this.next = { items, flushed, cutShort };
    }
    if (urgent) this.next.cutShort();
    this.next.items.push(item);
    return this.next.flushed;
  }

  /** Resolves once everything added so far has been flushed, or has failed. */
  async idle(): Promise<void> {
    await this.last;
  }

  private async flushAfter(last: Promise<unknown>, items: Item[]): Promise<Result> {
    try {
      if (this.options.failTogether) await this.inFlight;
      await last;
      await setImmediate();
    } finally {
      this.next = undefined;
    }
    const inFlight = (this.inFlight = this.flush(items));
    return inFlight.finally(() => (this.inFlight = undefined));
  }
}
