import { validate } from '@hookyard/contracts';
import { readJson, toValue } from '@hookyard/json';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/internal';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { RequestBody } from './body.js';
import { LEVELS } from './input.pipe.js';

const NO_FIELDS = z.strictObject({}).nullable();

/** For a route that other platforms call with a body of their own, which Hookyard has no use for. */
export const IgnoresBody = Reflector.createDecorator<boolean>();

/** Whether the route's handler has a parameter of this kind. Nest keys them as `<kind>:<position>`. */
function takes(context: ExecutionContext, kind: RouteParamtypes): boolean {
  const parameters = Reflect.getMetadata(
    ROUTE_ARGS_METADATA,
    context.getClass(),
    context.getHandler().name,
  ) as object | undefined;
  return Object.keys(parameters ?? {}).some((key) => key.startsWith(`${kind}:`));
}

/**
 * Refuses a query or a body on an API route that takes none. A caller who sends one expects it to narrow the call, so
 * going on without it would do more than was asked. `InputPipe` checks what a route does take.
 */
export class UnusedInputGuard implements CanActivate {
  private readonly reflector = new Reflector();

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { url, query, body, routeOptions } = context.switchToHttp().getRequest<FastifyRequest>();
    if (!routeOptions.url?.startsWith('/v1/')) return true;
    if (url.includes('?') && !takes(context, RouteParamtypes.QUERY))
      validate(NO_FIELDS, { ...(query as object) });
    if (
      body &&
      !takes(context, RouteParamtypes.BODY) &&
      !this.reflector.get(IgnoresBody, context.getHandler())
    )
      validate(NO_FIELDS, toValue(readJson(await (body as RequestBody).bytes(), LEVELS)));
    return true;
  }
}
