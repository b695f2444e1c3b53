import { z } from 'zod';
import { documentId, eventId, givenId, instant, mailboxId } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
import { eventType } from '../events/event.js';
import { deliveryError, deliveryFacts, deliveryStatus } from '../records/delivery-records.js';

export const deliverySummary = deliveryFacts
  .pick({
    id: true,
    account: true,
    mailbox: true,
    document: true,
    event: true,
    eventType: true,
    webhook: true,
    trigger: true,
    row: true,
    createdAt: true,
  })
  .extend({
    status: deliveryStatus,
    error: deliveryError.nullable(),
    detail: z.string().nullable(),
    responseStatus: z.int().nullable(),
    nextAttemptAt: instant.nullable(),
  })
  .meta({ id: 'DeliverySummary' });
export type DeliverySummary = z.infer<typeof deliverySummary>;

const attempt = z.object({
  number: z.int(),
  at: instant,
  durationMs: z.int().nullable(),
  url: z.string().nullable(),
  responseStatus: z.int().nullable(),
  responseBody: z.string().nullable(),
  error: deliveryError.nullable(),
  detail: z.string().nullable(),
  batch: z
    .object({ id: z.string(), size: z.int() })
    .nullable()
    .describe('If the request held a batch, its webhook-id and how many deliveries it held.'),
});
export type Attempt = z.infer<typeof attempt>;

export const deliveryDetail = deliverySummary.extend({
  body: z.string().nullable(),
  format: z.enum(['json', ...deliveryFacts.shape.format.unwrap().options]).describe('What the body is.'),
  attempts: z.array(attempt),
});
export type DeliveryDetail = z.infer<typeof deliveryDetail>;

export const deliveryQuery = rangeQuery.extend({
  mailbox: mailboxId.optional(),
  webhook: givenId.optional(),
  document: documentId.optional(),
  event: eventId.optional(),
  type: eventType.optional(),
  status: deliveryStatus.optional(),
});
export type DeliveryQuery = z.output<typeof deliveryQuery>;
