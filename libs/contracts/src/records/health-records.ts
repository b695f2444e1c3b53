import { z } from 'zod';
import { instant } from '../api/fields.js';
import { topics } from '../topics.js';
import type { DeliveryFacts } from './delivery-records.js';
import { RecordType } from './record-type.js';

const health = z.object({
  /** A record that a crash repeats has the same id. */
  id: z.string(),
  account: z.string(),
  webhook: z.string(),
  label: z.string(),
  status: z.enum(['failing', 'recovered', 'disabled']),
  at: instant,
  detail: z.string(),
  cause: z
    .string()
    .optional()
    .describe('Present if `detail` may quote an event or a reply. It gives the error without that.'),
  failingSince: instant.optional().describe('Present if it is disabled for failing too long.'),
});
export type Health = z.infer<typeof health>;

export const webhookHealth = new RecordType(topics.webhookHealth, health, ({ webhook }) => webhook);

const ABOUT_LISTENER = '.listener';

/** The id of the event that carries a health record. It shows whether that is about a `webhook.health` webhook. */
export function healthEventId({ id }: Health, isAboutOne: boolean): string {
  return isAboutOne ? `${id}${ABOUT_LISTENER}` : id;
}

/** Whether a delivery tells one `webhook.health` webhook of another's health. */
export function isAboutListener({ eventType, event }: DeliveryFacts): boolean {
  return eventType === topics.webhookHealth && event.endsWith(ABOUT_LISTENER);
}
