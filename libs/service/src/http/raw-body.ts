import { applyDecorators } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, type SchemaObject } from '@nestjs/swagger';
import { z } from 'zod';
import type { Settings } from '../settings/settings.js';

export type SizeSetting = Extract<keyof Settings, `${string}_BYTES`>;

/**
 * For a route whose body holds event data, and which so reads the bytes itself. The schema only describes it, and a
 * setting limits it in place of the usual 1 MiB.
 */
export function RawBody(schema: z.ZodType, limitSetting: SizeSetting): MethodDecorator {
  const described = JSON.stringify(z.toJSONSchema(schema, { io: 'input' }));
  // Named schemas are in the document already, from the routes that answer with them.
  const inDocument = JSON.parse(described.replaceAll('#/$defs/', '#/components/schemas/')) as SchemaObject & {
    $defs?: unknown;
    $schema?: unknown;
  };
  delete inDocument.$defs;
  delete inDocument.$schema;
  return applyDecorators(
    RouteConfig({ limitSetting }),
    ApiBody({ schema: inDocument, required: !schema.safeParse({}).success }),
  );
}
