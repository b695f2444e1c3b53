import { posix } from 'node:path';
import { RequestMethod, type Type } from '@nestjs/common';
import type { Service } from '../start/service.js';

export interface Route {
  method: string;
  url: string;
}

function pathsOf(target: object): string[] {
  return [(Reflect.getMetadata('path', target) ?? []) as string | string[]].flat();
}

/** The routes that a service's controllers declare. The service need not be running. */
export function routesOf({ module }: Service): Route[] {
  const controllers = (Reflect.getMetadata('controllers', module) ?? []) as Type[];
  return controllers.flatMap((controller) =>
    Object.values(Object.getOwnPropertyDescriptors(controller.prototype as object)).flatMap(({ value }) => {
      const handler: unknown = value;
      if (typeof handler !== 'function') return [];
      const method = RequestMethod[Reflect.getMetadata('method', handler) as number];
      if (method === undefined) return [];
      return pathsOf(controller).flatMap((prefix) =>
        pathsOf(handler).map((path) => ({ method, url: posix.join('/', prefix, path) })),
      );
    }),
  );
}
