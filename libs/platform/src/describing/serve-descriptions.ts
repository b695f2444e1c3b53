import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Settings } from '../settings/settings.js';
import type { Service } from '../start/service.js';
import { describeTopics, topicSchemas } from './asyncapi.js';
import { describeApi } from './openapi.js';

/** Serves the machine-readable contracts, each made on first use. */
export function serveDescriptions(
  app: NestFastifyApplication,
  services: Service[],
  settings: Settings,
): void {
  const fastify = app.getHttpAdapter().getInstance();
  const serve = (path: string, make: () => object): void => {
    let document: object | undefined;
    fastify.get(path, () => (document ??= make()));
  };
  serve('/openapi.json', () => describeApi(services));
  serve('/asyncapi.json', () => describeTopics(settings.HOOKYARD_TOPIC_PREFIX));
  for (const [topic, schemaOf] of topicSchemas) serve(`/schemas/${topic}.json`, schemaOf);
}
