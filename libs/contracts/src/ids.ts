import { hash, randomUUID } from 'node:crypto';

/** 128 bits of SHA-256, in hex. Postgres takes it as a uuid. */
export function digestOf(content: Buffer | string): string {
  return hash('sha256', content).slice(0, 32);
}

/** The same parts always give the same id, so that doing something twice does it once. */
export function derive(...parts: (string | number | null)[]): string {
  return digestOf(JSON.stringify(parts));
}

interface EventName {
  account: string;
  mailbox: string;
  type: string;
  id: string;
  /** A CloudEvent's id is unique only within its source. */
  source?: string;
}

export function eventKey({ account, mailbox, type, id, source }: EventName): string {
  return source === undefined
    ? derive(account, mailbox, type, id)
    : derive(account, mailbox, type, id, source);
}

export function documentKey(name: { account: string; mailbox: string; document: string }): string {
  return derive(name.account, name.mailbox, name.document);
}

export function deliveryId(
  event: string,
  webhook: string,
  row: number | null,
  request: string | null,
): string {
  return `dlv_${derive(event, webhook, row, request)}`;
}

/**
 * A batch's id comes from its members' ids. So a retry has the same id, and a receiver that drops a repeated id never
 * drops an event that it has not had.
 */
export function batchId(members: { id: string }[]): string {
  return `bat_${derive(...members.map(({ id }) => id))}`;
}

/** A new id that sorts by the time it was made. */
export function newId(prefix: string): string {
  // Node keeps a store of randomness for UUIDs, which makes this ten times as quick as asking for eight bytes.
  const random = randomUUID();
  return `${prefix}_${Date.now().toString(16).padStart(12, '0')}${random.slice(0, 8)}${random.slice(-8)}`;
}
