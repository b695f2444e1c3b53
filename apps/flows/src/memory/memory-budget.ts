import { getHeapStatistics } from 'node:v8';
import { RowError } from '../rows/row-error.js';

const MIB = 2 ** 20;
/** Every batch of runs may hold this much without asking, so small runs go on whatever the large ones hold. */
const FREE_BYTES = 2 * MIB;
const GRANTED_AT_ONCE = 4 * MIB;

/** What the rows of one batch of runs, or of one preview, are estimated to take. */
export interface Holding {
  readonly bytes: number;
  /** Adds to that. If it returns a promise, nothing more may be allocated until the promise resolves. */
  grow(bytes: number): Promise<unknown> | undefined;
  shrink(bytes: number): void;
}

interface Holder {
  account: string;
  granted: number;
  /** What it waits for, if it does. An infinite amount asks to run alone. */
  wanted: number;
  wake: () => void;
}

export interface HoldOptions {
  signal?: AbortSignal;
  /** The work starts once no other holds any of the budget, and keeps all of it. */
  alone?: boolean;
}

/**
 * Bounds the memory of all of a process's flow runs. An account gets at most half of what the others leave. A run learns
 * its size only as it goes, so all of the budget could be held by runs that wait for more. One at a time may therefore
 * overdraw, up to the most that a run may take.
 */
export class MemoryBudget {
  private readonly total: number;
  private readonly mostForOne: number;
  private used = 0;
  private readonly usedBy = new Map<string, number>();
  private readonly waiting = new Set<Holder>();
  private overdrawn: Holder | undefined;
  private lastOverdrawnBy: string | undefined;

  constructor(heapBytes = getHeapStatistics().heap_size_limit) {
    this.total = Math.min(heapBytes / 8, 256 * MIB);
    this.mostForOne = heapBytes * 0.6;
  }

  async hold<Result>(
    account: string,
    work: (holding: Holding) => Promise<Result>,
    { signal, alone }: HoldOptions = {},
  ): Promise<Result> {
    const holder: Holder = { account, granted: 0, wanted: 0, wake: () => undefined };
    const onAbort = (): void => holder.wake();
    const holding = {
      bytes: 0,
      shrink: (bytes: number): void => void (holding.bytes -= bytes),
      grow: (bytes: number): Promise<void> | undefined => {
        const lacking = (holding.bytes += bytes) - FREE_BYTES - holder.granted;
        if (lacking <= 0) return undefined;
        if (holding.bytes > this.mostForOne) throw this.tooLarge();
        return this.overdrawn === holder ? undefined : this.ask(holder, lacking + GRANTED_AT_ONCE, signal);
      },
    };
    signal?.addEventListener('abort', onAbort);
    try {
      if (alone) await this.ask(holder, Infinity, signal);
      return await work(holding);
    } finally {
      signal?.removeEventListener('abort', onAbort);
      this.waiting.delete(holder);
      this.grant(holder, -holder.granted);
      if (this.overdrawn === holder) this.overdrawn = undefined;
      this.serve();
    }
  }

  private tooLarge(): RowError {
    return new RowError(
      `Its rows need more than the ${Math.round(this.mostForOne / MIB)} MiB of memory that a run may take here. Drop columns before expanding, or give Node a larger heap.`,
    );
  }

  private async ask(holder: Holder, bytes: number, signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    await new Promise<void>((wake) => {
      this.waiting.add(Object.assign(holder, { wanted: bytes, wake }));
      this.serve();
    });
    signal?.throwIfAborted();
  }

  private grant(holder: Holder, bytes: number): void {
    const own = (this.usedBy.get(holder.account) ?? 0) + bytes;
    holder.granted += bytes;
    this.used += bytes;
    if (own > 0) this.usedBy.set(holder.account, own);
    else this.usedBy.delete(holder.account);
  }

  private serve(): void {
    for (const holder of this.servable()) {
      const { account, wanted } = holder;
      if ((this.usedBy.get(account) ?? 0) + wanted > this.total - this.used - wanted) continue;
      this.grant(holder, wanted);
      this.letGo(holder);
    }
    const next = this.overdrawn ? undefined : this.nextToOverdraw();
    if (!next) return;
    [this.overdrawn, this.lastOverdrawnBy] = [next, next.account];
    // What it had been granted is now part of its overdraft, and is free for others, unless it is to run alone.
    this.grant(next, next.wanted === Infinity ? Math.ceil(this.total) : -next.granted);
    this.letGo(next);
    this.serve();
  }

  /** While a run waits to be alone, those that hold nothing yet wait behind it, or its turn might never come. */
  private servable(): Holder[] {
    const waiting = [...this.waiting];
    const first = waiting.findIndex(({ wanted }) => wanted === Infinity);
    return waiting.filter(({ granted }, place) => first < 0 || place <= first || granted > 0);
  }

  private nextToOverdraw(): Holder | undefined {
    const able = this.servable().filter(({ wanted }) => wanted < Infinity || this.used === 0);
    return able.find(({ account }) => account !== this.lastOverdrawnBy) ?? able[0];
  }

  private letGo(holder: Holder): void {
    this.waiting.delete(holder);
    holder.wake();
  }
}
