import { JsonError, readJson, toValue } from '@hookyard/json';
import { z } from 'zod';
import { instant, text } from '../api/fields.js';
import { rangeQuery } from '../api/page.js';
import { conditionText } from '../conditions/condition.js';

const CONDITION_LEVELS = 32;

export const table = z
  .object({ id: z.string(), account: z.string(), columns: z.array(z.string()), createdAt: instant })
  .meta({ id: 'Table' });
export type Table = z.infer<typeof table>;

export const tableDetail = table.extend({ rows: z.int() });
export type TableDetail = z.infer<typeof tableDetail>;

const where = z
  .string()
  .describe('A condition, as JSON.')
  .transform((given, context) => {
    try {
      return toValue(readJson(Buffer.from(given), CONDITION_LEVELS));
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      context.addIssue({ code: 'custom', message: error.message, input: given });
      return z.NEVER;
    }
  })
  .pipe(conditionText);

export const rowsQuery = rangeQuery.extend({
  where: where.optional(),
  sort: text(500).optional().describe('A column.'),
  direction: z.enum(['asc', 'desc']).default('asc'),
});
export type RowsQuery = z.output<typeof rowsQuery>;

export const exportQuery = rowsQuery
  .pick({ from: true, to: true, where: true })
  .extend({ format: z.enum(['csv', 'ndjson']).default('csv') });
export type ExportQuery = z.output<typeof exportQuery>;
