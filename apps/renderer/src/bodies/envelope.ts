import type { EventFacts, WebhookSettings } from '@hookyard/contracts';
import { Json } from '@hookyard/json';

type Envelope = Exclude<WebhookSettings['envelope'], 'none'>;

const CLOSE = Buffer.from('}');

const HEADS: Record<Envelope, (event: EventFacts, row: number | null) => object> = {
  standard: ({ type, occurredAt }) => ({ type, timestamp: occurredAt }),

  // Receivers take two CloudEvents with one source and id for the same. An event's id is unique only within its account,
  // mailbox and type, so the source names all three, and each row of a table gets an id of its own.
  cloudevents: ({ account, mailbox, type, id, document, occurredAt }, row) => ({
    specversion: '1.0',
    id: row === null ? id : `${id}.${row}`,
    source: `/${[account, mailbox, type].map(encodeURIComponent).join('/')}`,
    type,
    subject: document ?? undefined,
    time: occurredAt,
    datacontenttype: 'application/json',
  }),
};

/** Puts a body into an envelope as its `data`, byte for byte. */
export function enveloped(body: Json, envelope: Envelope, event: EventFacts, row: number | null): Json {
  const head = JSON.stringify(HEADS[envelope](event, row)).slice(0, -1);
  return new Json(Buffer.concat([Buffer.from(`${head},"data":`), body.bytes, CLOSE]));
}
