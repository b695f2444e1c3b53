import { z } from 'zod';
import { instant } from '../api/fields.js';
import { type IncomingRecord, topics } from '../topics.js';
import { RecordType } from './record-type.js';

const backlogNote = z.object({
  backlog: z.object({
    account: z.string(),
    webhook: z.string(),
    /** The topic and partition that the work came from. Each has a count of its own. */
    partition: z.string(),
    count: z.int(),
    since: instant.nullable(),
  }),
});
export type BacklogNote = z.infer<typeof backlogNote>;

const OPENING = Buffer.from('{"backlog":');

/**
 * Tells the delivery service how much the renderer has set aside for a webhook. It goes with the webhook's deliveries, so
 * that the count falls as those arrive.
 */
export const backlogNoted = new RecordType<BacklogNote>(
  topics.deliveryRequested,
  backlogNote,
  ({ backlog }) => backlog.webhook,
);

/** Whether a record of `delivery.requested` is such a note, and no request. */
export function isBacklogNote({ value }: Pick<IncomingRecord, 'value'>): boolean {
  return value[2] === OPENING[2] && OPENING.equals(value.subarray(0, OPENING.length));
}
