import { z } from 'zod';
import { channels, exactJson, instant, mailboxId, text } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
import { eventType } from '../events/event.js';
import { deliveryStatus } from '../records/delivery-records.js';
import { deliverySummary } from './delivery.js';
import { documentSummary, eventOutcome } from './document.js';
import { storyEntry } from './story.js';

export * from './event-erasure.js';

export const eventSummary = z
  .object({
    id: z.string(),
    type: z.string(),
    account: z.string(),
    mailbox: z.string(),
    source: z.string().nullable(),
    document: z.string().nullable(),
    channels: z.array(z.string()),
    outcome: eventOutcome,
    detail: z.string().nullable().describe('The cause of its outcome, unless all is well.'),
    sent: z.int().describe('How many of its deliveries succeeded.'),
    notSent: documentSummary.shape.notSent,
    deliveryCounts: z
      .record(deliveryStatus, z.int())
      .describe('How many of its deliveries have each status.'),
    occurredAt: instant,
    receivedAt: instant.describe('When it was accepted.'),
  })
  .meta({ id: 'EventSummary' });
export type EventSummary = z.infer<typeof eventSummary>;

export const eventDetail = eventSummary.extend({
  data: exactJson,
  deliveries: z.array(deliverySummary).describe('Its latest 1,000, oldest first.'),
  story: z.array(storyEntry),
  earlierEntries: z.int().describe('How many older entries a very long story leaves out.'),
});
export type EventDetail = z.infer<typeof eventDetail>;

export const eventQuery = rangeQuery.extend({
  type: eventType.optional(),
  mailbox: mailboxId.optional(),
  channel: channels.element.optional(),
});
export type EventQuery = z.output<typeof eventQuery>;

/** Tells apart the events of one mailbox that have the same id. */
export const eventChoice = z.strictObject({
  type: eventType.optional().describe('Needed if events of several types have the id.'),
  source: text(512)
    .optional()
    .describe(
      'Needed if events from several sources have the id. Without it, one that has no source is meant.',
    ),
});
export type EventChoice = z.output<typeof eventChoice>;
