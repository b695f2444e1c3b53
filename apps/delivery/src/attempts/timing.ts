import type { WebhookSettings } from '@hookyard/contracts';
import { Settings } from '@hookyard/platform';
import { Inject, Injectable } from '@nestjs/common';

/** Once the status has come, the outcome is known, and the reply's body gets only this long. */
export const REPLY_MS = 2000;

/** Through a proxy, the tunnel and then TLS may each take as long as a connection. */
const CONNECTS = 2;

type Timeout = Pick<WebhookSettings, 'timeoutSeconds'>;

/** How long each stage of an attempt may take, and so how long its lease must be. */
@Injectable()
export class Timing {
  readonly connectMs: number;
  /** A reused connection that closes this soon had gone stale. Later, it is the endpoint that gave up. */
  readonly staleMs: number;
  /** How long a leased row may wait before it starts, and its outcome before it is settled. */
  readonly slackMs: number;

  constructor(@Inject(Settings) settings: Settings) {
    this.connectMs = settings.HOOKYARD_CONNECT_SECONDS * 1000;
    this.staleMs = this.connectMs / 2;
    this.slackMs = settings.HOOKYARD_LEASE_SLACK_SECONDS * 1000;
  }

  /** The latest that an attempt which starts now can be settled, unless Kafka or Postgres is slow. */
  settledBy({ timeoutSeconds }: Timeout, now: number): number {
    const connecting = this.staleMs + CONNECTS * this.connectMs;
    return now + connecting + Math.ceil(timeoutSeconds * 1000) + REPLY_MS + this.slackMs;
  }

  leaseEndFor(timeout: Timeout, now: number): number {
    return this.settledBy(timeout, now + this.slackMs);
  }
}
