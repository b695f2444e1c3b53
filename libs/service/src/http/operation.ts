import { problem } from '@hookyard/contracts';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiBearerAuth, ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { Needs } from '../access/access.guard.js';
import type { Permission } from '../access/caller.js';

/** What a route does, who may call it and how it answers: for the guard and for the OpenAPI document. */
export function Operation(
  summary: string,
  needs: Permission,
  status: number,
  answer?: z.ZodType,
): MethodDecorator {
  return applyDecorators(
    Needs(needs),
    HttpCode(status),
    ApiBearerAuth(),
    ApiOperation({ summary }),
    ApiHeader({
      name: 'Hookyard-Account',
      required: false,
      description: 'The account that an operator key acts for.',
    }),
    ApiResponse({ status, description: summary, standardSchema: answer }),
    ApiResponse({ status: 'default', description: 'A refusal.', standardSchema: problem }),
  );
}
