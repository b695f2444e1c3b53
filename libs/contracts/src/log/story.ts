import { z } from 'zod';
import { instant } from '../api/fields.js';
import { deliveryError } from '../records/delivery-records.js';

export const entryKind = z.enum([
  'received',
  'repeat',
  'reprocessed',
  'replayed',
  'resent',
  'tested',
  'not_sent',
  'waiting',
  'waited',
  'delivered',
  'attempt_failed',
  'failed',
  'held',
  'released',
  'cancelled',
]);
export type EntryKind = z.infer<typeof entryKind>;

export const storyEntry = z
  .object({
    at: instant,
    kind: entryKind,
    message: z.string(),
    account: z.string(),
    mailbox: z.string(),
    document: z.string().nullable(),
    event: z.string(),
    eventType: z.string().nullable(),
    webhook: z.string().nullable(),
    delivery: z.string().nullable(),
    responseStatus: z.int().nullable(),
    error: deliveryError.nullable(),
    nextAttemptAt: instant.nullable(),
  })
  .meta({ id: 'StoryEntry' });
export type StoryEntry = z.infer<typeof storyEntry>;
