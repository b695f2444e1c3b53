// Shapes that only the OpenAPI document needs: no code parses with them.
import { z } from 'zod';
import { eventType } from '../events/event.js';

export const cloudEventInput = z
  .looseObject({
    specversion: z.literal('1.0'),
    id: z.string(),
    source: z.string().describe('Also the mailbox, if none is given and the account has one of this name.'),
    type: eventType,
    subject: z.string().optional().describe("The document's id."),
    time: z.string().optional().describe('When it occurred.'),
    mailbox: z.string().optional(),
    channels: z.string().optional().describe('Separated by commas.'),
    data: z.unknown().optional(),
    data_base64: z.string().optional().describe('JSON, in base64.'),
  })
  .describe(
    'A CloudEvent in structured mode. In binary mode, send its data as JSON, and its attributes as ce- headers.',
  );

export const eventLines = z.string().describe('One event a line.');

export const hookJson = z.unknown().describe('Any JSON.');
export const hookForm = z.record(z.string(), z.unknown());
export const hookAccepted = z.object({ id: z.string().describe("The run's id.") });

export const liveness = z.object({ status: z.string() });
