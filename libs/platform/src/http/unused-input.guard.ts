import { validate } from '@hookyard/contracts';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/internal';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { RequestBody } from './body.js';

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

/** The kinds of input that a route refuses. */
interface Refusals {
  query: boolean;
  body: boolean;
}

async function checkEmpty(body: RequestBody): Promise<boolean> {
  validate(NO_FIELDS, await body.value());
  return true;
}

/**
 * Refuses a query or a body on an API route that takes none. A caller who sends one expects it to narrow the call, so
 * going on without it would do more than was asked. `InputPipe` checks what a route does take.
 */
export class UnusedInputGuard implements CanActivate {
  private readonly reflector = new Reflector();
  private readonly byHandler = new Map<object, Refusals>();

  canActivate(context: ExecutionContext): Promise<boolean> | boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const refuses = this.refusalsOf(context, request);
    if (refuses.query && request.url.includes('?')) validate(NO_FIELDS, { ...(request.query as object) });
    return refuses.body && request.body ? checkEmpty(request.body as RequestBody) : true;
  }

  /** Reads a route's metadata once, on its first request. */
  private refusalsOf(context: ExecutionContext, request: FastifyRequest): Refusals {
    const handler = context.getHandler();
    let refuses = this.byHandler.get(handler);
    if (!refuses) {
      const { url, config } = request.routeOptions;
      const isApi = url?.startsWith('/v1/') ?? false;
      // A `RawBody` route has a `limitSetting`, and may read its body from the request.
      const takesBody = takes(context, RouteParamtypes.BODY) || 'limitSetting' in config;
      refuses = {
        query: isApi && !takes(context, RouteParamtypes.QUERY),
        body: isApi && !takesBody && !this.reflector.get(IgnoresBody, handler),
      };
      this.byHandler.set(handler, refuses);
    }
    return refuses;
  }
}
