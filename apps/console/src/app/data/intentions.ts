/** How long after its answer a second press of the same control still counts as part of a double click. */
export const DOUBLE_CLICK_MS = 2000;
/** How long after a failure the same request still counts as another try, and not as a new wish. */
export const RETRY_MS = 15 * 60_000;

interface Intention {
  key: string;
  expiresAt: number;
  /** Set once the request has succeeded, to the gesture that made it. */
  doneIn?: number;
}

interface Surroundings {
  now: () => number;
  /** A number that changes whenever the user turns to another control. */
  gesture: () => number;
  newKey: () => string;
}

/**
 * Gives each thing that the user means to do one idempotency key. A request gets the key of an identical earlier one
 * if that one is still under way, if it failed (its answer may have been lost), or if the two are a double click.
 */
export class Intentions {
  private readonly byRequest = new Map<string, Intention>();

  constructor(private readonly surroundings: Surroundings) {}

  /** `request` is a text that is equal for two requests exactly when they ask for the same thing. */
  async run<Result>(request: string, send: (key: string) => Promise<Result>): Promise<Result> {
    const { now, newKey } = this.surroundings;
    const gesture = this.surroundings.gesture();
    for (const [earlier, { expiresAt, doneIn = gesture }] of this.byRequest)
      if (expiresAt <= now() || doneIn !== gesture) this.byRequest.delete(earlier);
    const key = this.byRequest.get(request)?.key ?? newKey();
    this.byRequest.set(request, { key, expiresAt: now() + RETRY_MS });
    const result = await send(key);
    this.byRequest.set(request, { key, expiresAt: now() + DOUBLE_CLICK_MS, doneIn: gesture });
    return result;
  }
}
