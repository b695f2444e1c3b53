import { hash, randomBytes } from 'node:crypto';

/** 128 bits of SHA-256, in hex. Postgres takes it as a uuid. */
export function digestOf(content: Buffer | string): string {
  return hash('sha256', content).slice(0, 32);
}

/** The same parts always give the same id, so that doing something twice does it once. */
export function derive(...parts: (string | number | null)[]): string {
  return digestOf(JSON.stringify(parts));
}

export function eventKey(event: { account: string; mailbox: string; type: string; id: string }): string {
  return derive(event.account, event.mailbox, event.type, event.id);
}

export function deliveryId(
  event: string,
  webhook: string,
  row: number | null,
  request: string | null,
): string {
  return `dlv_${derive(event, webhook, row, request)}`;
}

/** A new id that sorts by the time it was made. */
export function newId(prefix: string): string {
  return `${prefix}_${Date.now().toString(16).padStart(12, '0')}${randomBytes(8).toString('hex')}`;
}
