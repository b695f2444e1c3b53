import { setTimeout as sleep } from 'node:timers/promises';

export interface Token {
  value: string;
  expiresAt: number;
}

/** A Kafka connection signs in again 10 s before its token ends, and must then get a new one. */
const DEFAULT_MARGIN_MS = 15_000;
/** The issuer is asked at most once in this time, however short its tokens live and whatever fails. */
const MIN_INTERVAL_MS = 1000;

/** Shares one token among all who need it, and asks for the next one when someone does. */
export class TokenCache {
  private token: Token | undefined;
  private answer: Promise<Token> | undefined;
  private askAgainAt = 0;
  private answeredAt = 0;

  private readonly marginMs: number;
  private readonly now: () => number;

  /** A token is renewed after four fifths of its life, or `marginMs` before its end if that is sooner. */
  constructor(
    private readonly issue: () => Promise<Token>,
    { marginMs = DEFAULT_MARGIN_MS, now = Date.now } = {},
  ) {
    [this.marginMs, this.now] = [marginMs, now];
  }

  get(): Promise<Token> {
    if (!this.answer || this.now() >= this.askAgainAt) {
      this.askAgainAt = Infinity;
      this.answer = this.renew();
    }
    return this.answer;
  }

  /**
   * The same, but nobody waits for a renewal while the last token is valid. Just after a failure or a refusal, it waits for
   * the next answer and does not repeat the last.
   */
  async getOrWait(): Promise<Token> {
    const { token } = this;
    if (token && token.expiresAt > this.now()) {
      this.get().catch(() => undefined);
      return token;
    }
    const until = this.askAgainAt === Infinity ? 0 : this.askAgainAt;
    while (this.now() < until) await sleep(until - this.now());
    return this.get();
  }

  /** Gives up a token that has been refused, for instance because its signing key was withdrawn. */
  drop(refused: Token): void {
    if (this.token !== refused) return;
    this.token = undefined;
    if (this.askAgainAt !== Infinity) this.askAgainAt = this.answeredAt + MIN_INTERVAL_MS;
  }

  private async renew(): Promise<Token> {
    let keepMs = 0;
    try {
      this.token = await this.issue();
      const lifeMs = this.token.expiresAt - this.now();
      keepMs = Math.min(lifeMs * 0.8, lifeMs - this.marginMs);
      return this.token;
    } catch (error) {
      // While the issuer is away, the last token serves until it ends.
      if (this.token && this.token.expiresAt > this.now()) return this.token;
      throw error;
    } finally {
      this.answeredAt = this.now();
      this.askAgainAt = this.answeredAt + Math.max(keepMs, MIN_INTERVAL_MS);
    }
  }
}
