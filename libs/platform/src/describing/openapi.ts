import {
  type DynamicModule,
  type INestApplication,
  type InjectionToken,
  Logger,
  Module,
  type Type,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { HealthController } from '../health/health.controller.js';
import type { Service } from '../start/service.js';
import { finishOpenApi } from './finish-openapi.js';

@Module({ controllers: [HealthController] })
class DescribedModule {}

const DESCRIPTION = `Hand in events, manage webhooks and flows, and read the log.
A value that is marked \`x-exact\` keeps its producer's digits and key order: read it as text if those matter.`;

/** Nest wants a provider for each of these, even for a controller that it never makes. */
function needsOf(controller: Type): InjectionToken[] {
  const byType = (Reflect.getMetadata('design:paramtypes', controller) ?? []) as Type[];
  const byToken = (Reflect.getMetadata('self:paramtypes', controller) ?? []) as { param: InjectionToken }[];
  return [...byType, ...byToken.map(({ param }) => param)];
}

/** Nest has one logger for the whole process, and lets only a subclass see which. */
class Preview extends Logger {
  /** An application that makes no provider, and that does not warn of that. */
  static async of(root: DynamicModule): Promise<INestApplication> {
    const logger = Logger.staticInstanceRef;
    try {
      return await NestFactory.create(root, new FastifyAdapter(), {
        preview: true,
        abortOnError: false,
        logger: false,
      });
    } finally {
      if (logger) Logger.overrideLogger(logger);
    }
  }
}

/** The OpenAPI document of these services. They are only looked at, and not started. */
export async function describeApi(services: Service[]): Promise<OpenAPIObject> {
  const controllers = services.flatMap(
    ({ module }) => (Reflect.getMetadata('controllers', module) ?? []) as Type[],
  );
  const providers = [HealthController, ...controllers]
    .flatMap(needsOf)
    .map((provide) => ({ provide, useValue: {} }));
  const app = await Preview.of({ module: DescribedModule, controllers, providers });
  const head = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Hookyard')
    .setDescription(DESCRIPTION)
    .setVersion('1')
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addBearerAuth({ type: 'http', bearerFormat: 'API key' })
    .build();
  return finishOpenApi(SwaggerModule.createDocument(app, head));
}
