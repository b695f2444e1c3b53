import { z } from 'zod';
import { instant } from '../api/fields.js';
import { topics } from '../topics.js';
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
});
export type Health = z.infer<typeof health>;

export const webhookHealth = new RecordType(topics.webhookHealth, health, ({ webhook }) => webhook);
