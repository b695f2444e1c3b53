/** Tells whether more than one account has been active lately. An account that is alone can be given longer turns. */
export class Company {
  private last: { account: string; at: number } | undefined;
  private sharedUntil = -Infinity;

  constructor(private readonly rememberedMs = 2000) {}

  note(account: string, now: number): void {
    if (this.last?.account === account) this.last.at = now;
    else
      [this.sharedUntil, this.last] = [
        (this.last?.at ?? -Infinity) + this.rememberedMs,
        { account, at: now },
      ];
  }

  isShared(now: number): boolean {
    return now < this.sharedUntil;
  }
}
