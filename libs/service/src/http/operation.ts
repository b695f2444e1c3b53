import { problem } from '@hookyard/contracts';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiBearerAuth, ApiExtension, ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { type Need, Needs, rolesWith } from '../access/access.guard.js';

/** What a route does, who may call it and how it answers: for the guard and for the OpenAPI document. */
export function Operation(summary: string, needs: Need, status: number, answer?: z.ZodType): MethodDecorator {
  const roles = rolesWith(needs);
  return applyDecorators(
    Needs(needs),
    HttpCode(status),
    ApiBearerAuth(),
    ApiOperation({ summary, description: `Roles: ${roles.join(', ')}.` }),
    ApiExtension('x-roles', roles),
    ApiHeader({
      name: 'Hookyard-Account',
      required: false,
      description: 'The account that an operator key acts for.',
    }),
    ApiResponse({ status, description: summary, standardSchema: answer }),
    ApiResponse({ status: 'default', description: 'A refusal.', standardSchema: problem }),
  );
}
