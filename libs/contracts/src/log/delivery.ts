import { z } from 'zod';
import { documentId, eventId, givenId, instant, mailboxId } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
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
});
export type Attempt = z.infer<typeof attempt>;

export const deliveryDetail = deliverySummary.extend({
  body: z.string().nullable(),
  attempts: z.array(attempt),
});
export type DeliveryDetail = z.infer<typeof deliveryDetail>;

export const deliveryQuery = rangeQuery.extend({
  mailbox: mailboxId.optional(),
  webhook: givenId.optional(),
  document: documentId.optional(),
  event: eventId.optional(),
  status: deliveryStatus.optional(),
});
export type DeliveryQuery = z.output<typeof deliveryQuery>;
