import { z } from 'zod';
import { documentId, eventId, givenId, instant, mailboxId, text } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
import { deliveryError } from '../records/delivery-records.js';
import { entryKind, storyEntry } from './story.js';

export const logQuery = rangeQuery.extend({
  mailbox: mailboxId.optional(),
  document: documentId.optional(),
  event: eventId.optional(),
  webhook: givenId.optional(),
  delivery: givenId.optional(),
  kind: entryKind.optional(),
  responseStatus: z
    .string()
    .regex(/^[1-9](\d\d|xx)$/i, 'Must be a status such as 503, or a class such as 5xx.')
    .optional(),
  error: deliveryError.optional(),
});
export type LogQuery = z.output<typeof logQuery>;

export const searchQuery = rangeQuery.extend({ q: z.string().trim().pipe(text(512)) });
export type SearchQuery = z.output<typeof searchQuery>;

export const searchHit = z
  .object({
    kind: z.enum(['document', 'event', 'delivery', 'rejection']),
    id: z.string(),
    account: z.string().nullable(),
    mailbox: z.string().nullable(),
    at: instant,
    status: z.string().nullable().describe("A document's or a delivery's status, or a rejection's code."),
    excerpt: z.string().nullable().describe('The data around the text, unless it was found by its id.'),
    detail: z.string().nullable().describe('Why it was rejected, or last failed.'),
    story: z.array(storyEntry).describe('Its latest entries, oldest first.'),
  })
  .meta({ id: 'SearchHit' });
export type SearchHit = z.infer<typeof searchHit>;

export const statsQuery = rangeQuery.extend({
  webhook: givenId.optional(),
  mailbox: mailboxId.optional(),
  interval: z.enum(['minute', 'hour', 'day']).default('hour'),
  by: z.enum(['webhook', 'none']).default('webhook').describe('With none, a row covers all webhooks.'),
});
export type StatsQuery = z.output<typeof statsQuery>;

export const stats = z
  .object({
    at: instant.describe('The start of the interval.'),
    webhook: z.string().nullable(),
    account: z.string().nullable(),
    attempts: z.int(),
    succeeded: z.int(),
    failed: z.int().describe('How often a delivery failed for good. One that is resent can count again.'),
    successRate: z.number().nullable().describe('The share of attempts that succeeded.'),
    p50Ms: z.int().nullable(),
    p95Ms: z.int().nullable(),
    p99Ms: z.int().nullable(),
  })
  .meta({ id: 'Stats' });
export type Stats = z.infer<typeof stats>;
