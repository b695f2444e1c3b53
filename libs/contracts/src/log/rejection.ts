import { z } from 'zod';
import { givenId } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
import { rejected } from '../records/event-records.js';

export const rejection = rejected
  .extend({ value: z.string().describe("The record's first 64 KiB.") })
  .meta({ id: 'Rejection' });
export type Rejection = z.infer<typeof rejection>;

export const rejectionQuery = rangeQuery.extend({ code: givenId.optional() });
export type RejectionQuery = z.output<typeof rejectionQuery>;
