import { STATUS_CODES } from 'node:http';
import { problem } from '@hookyard/contracts';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiBearerAuth, ApiExtension, ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { type Need, Needs, rolesWith } from '../access/access.guard.js';

function access(needs: Need): MethodDecorator[] {
  return [
    ApiBearerAuth(),
    ApiExtension('x-roles', rolesWith(needs)),
    ApiHeader({
      name: 'Hookyard-Account',
      required: false,
      description: 'The account that an operator key acts for.',
    }),
  ];
}

/**
 * What a route does, who may call it and how it answers: for the guard and for the OpenAPI document.
 * Generated clients name their methods after `operationId`, so changing one breaks them.
 */
export function Operation(
  operationId: string,
  summary: string,
  needs: Need | 'nothing',
  status: number,
  answer?: z.ZodType,
): MethodDecorator {
  const audience =
    needs === 'nothing'
      ? { description: 'It needs no key.', security: [] }
      : { description: `Roles: ${rolesWith(needs).join(', ')}.` };
  return applyDecorators(
    Needs(needs),
    HttpCode(status),
    ...(needs === 'nothing' ? [] : access(needs)),
    ApiOperation({ operationId, summary, ...audience }),
    ApiResponse({ status, description: STATUS_CODES[status], standardSchema: answer }),
    ApiResponse({ status: 'default', description: 'A refusal.', standardSchema: problem }),
  );
}
