import { z } from 'zod';
import { DEFAULT_MAILBOX, exactJson, givenId, mailboxId } from './api/fields.js';
import { eventInput } from './events/event.js';
import { failure } from './records/delivery-records.js';
import { skipReason } from './records/event-records.js';
import { loggedEventQuery } from './records/render-requests.js';
import { tableField } from './registry/mailbox.js';
import { method } from './registry/shapes.js';
import { eventTypePattern, trigger } from './registry/trigger.js';
import { webhookPatch } from './registry/webhook.js';

const sample = eventInput
  .partial()
  .describe('A sample event. Its data is enough, and so is a type that has an example in the catalogue.');

/** How previews and tests both choose their event. */
const sampleChoice = z.strictObject({
  mailbox: mailboxId
    .optional()
    .describe("By default, the sample's, or else the webhook's own, or else `default`."),
  event: sample.optional(),
  logged: loggedEventQuery
    .optional()
    .describe('The latest event in the mailbox that the trigger takes, and that matches what is given here.'),
});

export const previewRequest = z.strictObject({
  webhook: givenId.optional().describe('A saved webhook.'),
  draft: webhookPatch.optional().describe('Changes to that webhook, or a whole one that is not saved.'),
  ...sampleChoice.shape,
});
export type PreviewRequest = z.output<typeof previewRequest>;

const previewed = z.object({
  row: z.int().nullable(),
  method: method.nullable().describe('Null for a destination.'),
  url: z.string(),
  headers: z.record(z.string(), z.string()),
  body: z.string(),
});

export const preview = z.object({
  requests: z.array(previewed).describe('The first ten, with secrets and signatures masked.'),
  total: z.int(),
  skipped: skipReason.nullable(),
  failure: failure.nullable(),
  loggedEvent: z
    .object({ event: z.string(), type: z.string() })
    .optional()
    .describe("Present if a logged event was rendered. As a test's `logged`, it picks that same event."),
  filterIgnored: z
    .literal(true)
    .optional()
    .describe('Present if the filter excludes all of the made-up event, which is then rendered without it.'),
});
export type Preview = z.infer<typeof preview>;

export const samplesQuery = z.strictObject({
  mailbox: mailboxId.default(DEFAULT_MAILBOX),
  trigger: trigger.optional(),
  tableField: tableField.optional(),
  eventType: eventTypePattern.optional(),
});
export type SamplesQuery = z.output<typeof samplesQuery>;
export const samples = z.array(exactJson);

export const testRequest = sampleChoice.extend({
  row: z
    .int()
    .min(1)
    .nullish()
    .describe("The `row` of the preview's request that is to be sent. By default, its first request is."),
});

export const testAccepted = z.object({ event: z.string(), delivery: z.string() });
export type TestAccepted = z.infer<typeof testAccepted>;
