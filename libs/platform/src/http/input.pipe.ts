import { Problem, validate } from '@hookyard/contracts';
import { readJson, toValue } from '@hookyard/json';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import type { z } from 'zod';
import { bytesOf, type RequestBody } from './body.js';

/** How deeply a body may be nested, unless it holds an event's data. */
export const LEVELS = 32;

/** Reads bodies without rounding their numbers, and checks bodies and queries against their route's schema. */
export class InputPipe implements PipeTransform {
  async transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    const schema = metadata.schema as z.ZodType | undefined;
    if (metadata.type === 'param' && /\p{Cc}/u.test(String(value)))
      throw Problem.notFound('id', String(value));
    if (metadata.type === 'query' && schema) {
      // A form sends its empty fields too. They count as left out, but an unknown one is still refused.
      return validate(
        schema,
        Object.fromEntries(
          Object.entries(value as Record<string, unknown>).map(([name, given]) => [name, given || undefined]),
        ),
      );
    }
    if (metadata.type !== 'body') return value;
    const bytes = await bytesOf(value as RequestBody | undefined);
    if (!schema) return bytes;
    const leftOut = bytes.length === 0 && schema.safeParse({}).success;
    return validate(schema, leftOut ? {} : toValue(readJson(bytes, LEVELS)));
  }
}
