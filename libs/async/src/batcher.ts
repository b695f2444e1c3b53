import { setImmediate } from 'node:timers/promises';

export interface BatcherOptions {
  /** What gathered during a flush that failed fails with it. So nobody waits out two deadlines, and nothing overtakes. */
  failTogether?: boolean;
  /** How long an item may wait for company, unless one is urgent. */
  lingerMs?: number;
}

function linger(ms: number | undefined): { over?: Promise<void>; hurry: () => void } {
  let hurry = (): void => undefined;
  if (ms === undefined) return { hurry };
  const over = new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, ms);
    hurry = () => {
      clearTimeout(timer);
      resolve();
    };
  });
  return { over, hurry };
}

/** Flushes whatever gathered while the last flush was out. One flush runs at a time, in order. */
export class Batcher<Item, Result = void> {
  private gathering: { items: Item[]; flushed: Promise<Result>; hurry: () => void } | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private out: Promise<unknown> | undefined;

  constructor(
    private readonly flush: (items: Item[]) => Promise<Result>,
    private readonly options: BatcherOptions = {},
  ) {}

  /** Settles as the flush that takes this item does. That flush starts after this call. */
  add(item: Item, urgent = false): Promise<Result> {
    if (!this.gathering) {
      const items: Item[] = [];
      const { over, hurry } = linger(this.options.lingerMs);
      const flushed = this.flushAfter(Promise.all([this.last, over]), items);
      this.last = flushed.catch(() => undefined);
      this.gathering = { items, flushed, hurry };
    }
    if (urgent) this.gathering.hurry();
    this.gathering.items.push(item);
    return this.gathering.flushed;
  }

  /** Resolves once everything added so far has been flushed, or has failed. */
  async idle(): Promise<void> {
    await this.last;
  }

  private async flushAfter(last: Promise<unknown>, items: Item[]): Promise<Result> {
    try {
      if (this.options.failTogether) await this.out;
      await last;
      await setImmediate();
    } finally {
      this.gathering = undefined;
    }
    const out = (this.out = this.flush(items));
    return out.finally(() => (this.out = undefined));
  }
}
