export interface Token {
  value: string;
  expiresAt: number;
}

/**
 * A connection signs in again 10 s before its token ends, and must then get a new one. So a token is renewed at least
 * this long before its end, and after four fifths of its life if that is sooner.
 */
const MIN_MARGIN_MS = 15_000;
/** The issuer is asked at most once in this time, however short its tokens live and whatever fails. */
const MIN_INTERVAL_MS = 1000;

/** Shares one token among all connections, and asks for the next one when a connection needs it. */
export class TokenCache {
  private token: Token | undefined;
  private answer: Promise<Token> | undefined;
  private askAgainAt = 0;
  private answeredAt = 0;

  constructor(
    private readonly issue: () => Promise<Token>,
    private readonly now: () => number = Date.now,
  ) {}

  get(): Promise<Token> {
    if (!this.answer || this.now() >= this.askAgainAt) {
      this.askAgainAt = Infinity;
      this.answer = this.renew();
    }
    return this.answer;
  }

  /** Gives up a token that a broker has refused, for instance because its signing key was withdrawn. */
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
      keepMs = Math.min(lifeMs * 0.8, lifeMs - MIN_MARGIN_MS);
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
