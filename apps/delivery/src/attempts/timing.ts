import type { WebhookState } from '@hookyard/contracts';
import { Settings } from '@hookyard/platform';
import { Inject, Injectable } from '@nestjs/common';

/** Once the status has come, the outcome is known, and the reply's body gets only this long. */
export const REPLY_MS = 2000;

/** A request through a proxy connects twice, for the tunnel and for TLS, and each has the whole connect timeout. */
const CONNECTS = 2;

/** An attempt with OAuth may ask for a token and send its request, and do both again after a 401. */
const OAUTH_REQUESTS = 4;

type Timeout = Pick<WebhookState, 'timeoutSeconds'> & Partial<Pick<WebhookState, 'auth'>>;

/** How long each stage of an attempt may take, and so how long its lease must be. */
@Injectable()
export class Timing {
  readonly connectMs: number;
  /**
   * A reused connection that closes within this time was stale. If it closes later, the endpoint dropped the request.
   */
  readonly staleMs: number;
  /** The time that a lease allows for a job to wait before it starts, and again for its outcome to be stored. */
  readonly slackMs: number;

  constructor(@Inject(Settings) settings: Settings) {
    this.connectMs = settings.HOOKYARD_CONNECT_SECONDS * 1000;
    this.staleMs = this.connectMs / 2;
    this.slackMs = settings.HOOKYARD_LEASE_SLACK_SECONDS * 1000;
  }

  /** The latest that an attempt which starts now can be settled, unless Kafka or Postgres is slow. */
  settledBy({ timeoutSeconds, auth }: Timeout, now: number): number {
    const connecting = this.staleMs + CONNECTS * this.connectMs;
    const requestMs = connecting + Math.ceil(timeoutSeconds * 1000) + REPLY_MS;
    return now + requestMs * (auth?.type === 'oauth2' ? OAUTH_REQUESTS : 1) + this.slackMs;
  }

  leaseEndFor(timeout: Timeout, now: number): number {
    return this.settledBy(timeout, now + this.slackMs);
  }
}
