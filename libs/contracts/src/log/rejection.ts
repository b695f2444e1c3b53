import { z } from 'zod';
import { givenId, timeBound } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
import { rejected } from '../records/event-records.js';

export const rejection = rejected
  .omit({ accepted: true, about: true, aboutEvent: true })
  .extend({ value: z.string().describe("The record's first 64 KiB.") })
  .meta({ id: 'Rejection' });
export type Rejection = z.infer<typeof rejection>;

export const rejectionQuery = rangeQuery.extend({ code: givenId.optional() });
export type RejectionQuery = z.output<typeof rejectionQuery>;

export const rejectionRetry = z.strictObject({
  code: givenId.optional(),
  from: timeBound.optional(),
  to: timeBound.optional(),
});
export type RejectionRetry = z.output<typeof rejectionRetry>;

export const retryAccepted = z.object({ total: z.int() });
export type RetryAccepted = z.infer<typeof retryAccepted>;
