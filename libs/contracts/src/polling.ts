import { z } from 'zod';
import { givenId } from './api/fields.js';

export const messagesQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  waitSeconds: z.coerce
    .number()
    .min(0)
    .max(60)
    .default(0)
    .describe('How long to wait for a first message, if there is none. The answer may come sooner.'),
});
export type MessagesQuery = z.output<typeof messagesQuery>;

const polledMessage = z
  .object({
    id: z.string().describe("Its delivery's id."),
    body: z.string().describe('As it would be sent, so that the signature can be checked against it.'),
    headers: z.record(z.string(), z.string()).describe('With their names in lower case.'),
  })
  .meta({ id: 'PolledMessage' });
export type PolledMessage = z.infer<typeof polledMessage>;

export const polledMessages = z.object({ items: z.array(polledMessage) });

export const acknowledgement = z.strictObject({ ids: z.array(givenId).max(1000) });
export type Acknowledgement = z.output<typeof acknowledgement>;

export const acknowledged = z.object({
  acknowledged: z.int().describe('How many of them were waiting. The others are left as they are.'),
});
export type Acknowledged = z.infer<typeof acknowledged>;
