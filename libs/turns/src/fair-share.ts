import { onAbort } from './on-abort.js';

interface Request {
  amount: number;
  grant: () => void;
}

/**
 * Shares a limited thing, such as connections, among accounts. An account gets more only while it holds less than is
 * free, so one alone gets half, the next half of the rest, and something is left for a newcomer. What is given back goes
 * to the waiting account that holds least.
 */
export class FairShare {
  private free: number;
  private readonly held = new Map<string, number>();
  /** Each account's requests, oldest first. The account that was served longest ago comes first. */
  private readonly waiting = new Map<string, Request[]>();

  constructor(
    private readonly total: number,
    private readonly mostForOne = total,
  ) {
    this.free = total;
  }

  /** Holds an amount for as long as the work takes. If the signal aborts during the wait, it rejects with the reason. */
  async use<Result>(
    account: string,
    work: () => Promise<Result>,
    { amount: asked = 1, signal }: { amount?: number; signal?: AbortSignal } = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const amount = Math.min(asked, this.mostForOne, this.total);
    if (!this.waiting.has(account) && this.mayTake(account, amount)) this.add(account, amount);
    else await this.wait(account, amount, signal);
    try {
      return await work();
    } finally {
      this.add(account, -amount);
      this.serve();
    }
  }

  private heldBy(account: string): number {
    return this.held.get(account) ?? 0;
  }

  private mayTake(account: string, amount: number): boolean {
    const held = this.heldBy(account);
    return amount <= this.free && held < this.free && held + amount <= this.mostForOne;
  }

  private add(account: string, amount: number): void {
    const held = this.heldBy(account) + amount;
    this.free -= amount;
    if (held > 0) this.held.set(account, held);
    else this.held.delete(account);
  }

  private wait(account: string, amount: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const requests = this.waiting.get(account) ?? [];
      const withdraw = (): void => {
        stopListening?.();
        requests.splice(requests.indexOf(request), 1);
        if (requests.length === 0) this.waiting.delete(account);
        reject(signal?.reason as Error);
        this.serve();
      };
      const request = {
        amount,
        grant: (): void => {
          stopListening?.();
          resolve();
        },
      };
      const stopListening = signal && onAbort(signal, withdraw);
      this.waiting.set(account, requests).get(account)?.push(request);
    });
  }

  private serve(): void {
    for (;;) {
      let next: [string, Request[]] | undefined;
      for (const [account, requests] of this.waiting) {
        const isBetter = !next || this.heldBy(account) < this.heldBy(next[0]);
        if (isBetter && this.mayTake(account, (requests[0] as Request).amount)) next = [account, requests];
      }
      if (!next) return;
      const [account, requests] = next;
      const { amount, grant } = requests.shift() as Request;
      this.waiting.delete(account);
      if (requests.length > 0) this.waiting.set(account, requests);
      this.add(account, amount);
      grant();
    }
  }
}
