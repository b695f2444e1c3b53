import { Problem, validate } from '@hookyard/contracts';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import type { z } from 'zod';
import { bytesOf, RequestBody } from './body.js';

const NO_BODY = new RequestBody(Buffer.alloc(0), {});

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
    const body = value as RequestBody | undefined;
    if (!schema) return bytesOf(body);
    const leftOut = !body && schema.safeParse({}).success;
    return validate(schema, leftOut ? {} : await (body ?? NO_BODY).value());
  }
}
