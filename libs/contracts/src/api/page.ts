import { z } from 'zod';
import { timeBound } from './fields.js';

const LIMIT_HELP = 'Must be a whole number from 1 to 1000.';

export const pageQuery = z.strictObject({
  limit: z.coerce.number(LIMIT_HELP).int(LIMIT_HELP).min(1, LIMIT_HELP).max(1000, LIMIT_HELP).default(50),
  cursor: z.string().optional(),
});
export type PageQuery = z.output<typeof pageQuery>;

export const rangeQuery = pageQuery.extend({ from: timeBound.optional(), to: timeBound.optional() });

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
