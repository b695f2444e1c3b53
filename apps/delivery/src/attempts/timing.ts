import type { WebhookSettings } from '@hookyard/contracts';

export const CONNECT_MS = 10_000;
/** A reused connection that closes this soon had gone stale. Later, it is the endpoint that gave up. */
export const STALE_MS = 5000;
/** Once the status has come, the outcome is known, and the reply's body gets only this long. */
export const REPLY_MS = 2000;
/** How long a leased row may wait before it starts, and its outcome before it is settled. */
export const SLACK_MS = 5000;

/** Through a proxy, the tunnel and then TLS may each take as long as a connection. */
const CONNECTS = 2;

type Timeout = Pick<WebhookSettings, 'timeoutSeconds'>;

/** The latest that an attempt which starts now can be settled, unless Kafka or Postgres is slow. */
export function settledBy({ timeoutSeconds }: Timeout, now: number): number {
  return now + STALE_MS + CONNECTS * CONNECT_MS + Math.ceil(timeoutSeconds * 1000) + REPLY_MS + SLACK_MS;
}

export function leaseEndFor(timeout: Timeout, now: number): number {
  return settledBy(timeout, now + SLACK_MS);
}
