import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';

/** Serves the description of the routes that this process has, made on first use. */
export function serveOpenApi(app: NestFastifyApplication): void {
  const head = new DocumentBuilder()
    .setTitle('Hookyard')
    .setVersion('1')
    .addBearerAuth({ type: 'http', bearerFormat: 'API key' })
    .build();
  let document: OpenAPIObject | undefined;
  app
    .getHttpAdapter()
    .getInstance()
    .get('/openapi.json', () => (document ??= SwaggerModule.createDocument(app, head)));
}
