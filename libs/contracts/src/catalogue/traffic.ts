import { z } from 'zod';
import { exactJson, instant, timeBound } from '../api/fields.js';
import { pageQuery } from '../api/page.js';
import { eventType } from '../events/event.js';

const from = timeBound.optional().describe('Leaves out the events that were accepted earlier.');

export const trafficQuery = pageQuery.extend({
  from,
  catalogued: z
    .enum(['true', 'false'])
    .optional()
    .describe('With false, only the types that the catalogue lacks.'),
});
export type TrafficQuery = z.output<typeof trafficQuery>;

export const seenType = z
  .object({
    type: z.string(),
    count: z.int().describe('How many events of the type the log has.'),
    countIsPartial: z.boolean().describe('Whether there are more, since counting stops at 10,000.'),
    lastSeenAt: instant,
    catalogued: z.boolean(),
    hasSchema: z.boolean(),
  })
  .meta({ id: 'SeenType' });
export type SeenType = z.infer<typeof seenType>;

/** The type is in the query and not in the path, since its name may hold anything. */
export const sampleQuery = z.strictObject({ type: eventType, from });
export type SampleQuery = z.output<typeof sampleQuery>;

const sampledEvent = z.object({
  account: z.string(),
  mailbox: z.string(),
  id: z.string(),
  source: z.string().nullable(),
  receivedAt: instant,
});
export type SampledEvent = z.infer<typeof sampledEvent>;

export const schemaProposal = z
  .object({
    type: z.string(),
    samples: z.int().describe('How many of the latest events it was made from. Each fits the schema.'),
    schema: exactJson,
    example: exactJson,
    exampleEvent: sampledEvent
      .nullable()
      .describe(
        'The event whose data the example is. Null if the example is made up, as it is across accounts.',
      ),
  })
  .meta({ id: 'SchemaProposal' });
export type SchemaProposal = z.infer<typeof schemaProposal>;

const departureGroup = z.object({
  pointer: z
    .string()
    .describe("A JSON Pointer into the data, with * for an array's index or a key that is an id."),
  keyword: z.string().describe("The schema's keyword that was not met, or too_costly."),
  detail: z.string(),
  count: z.int().describe('How many of the checked events depart in this way.'),
  lastSeenAt: instant,
  events: z.array(sampledEvent).describe('The latest five of them.'),
});
export type DepartureGroup = z.infer<typeof departureGroup>;

export const departureReport = z
  .object({
    type: z.string(),
    checked: z.int().describe('How many of the latest events were checked.'),
    departing: z.int().describe('How many of those do not fit the schema.'),
    groups: z.array(departureGroup).describe('Up to 100, the most frequent first.'),
    moreGroups: z.int().describe('How many rarer groups are left out.'),
  })
  .meta({ id: 'DepartureReport' });
export type DepartureReport = z.infer<typeof departureReport>;
