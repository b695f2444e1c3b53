import 'reflect-metadata';
import { Bus, pause } from '@hookyard/bus';
import { AddressGuard } from '@hookyard/endpoint';
import { Database } from '@hookyard/store';
import { type DynamicModule, Module, type ValueProvider } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AccessGuard } from '../access/access.guard.js';
import { Consumers } from '../consuming/consumers.js';
import { HealthController } from '../health/health.controller.js';
import { Readiness } from '../health/readiness.js';
import { createHttpAdapter } from '../http/http-adapter.js';
import { InputPipe } from '../http/input.pipe.js';
import { serveOpenApi } from '../http/openapi.js';
import { ProblemFilter } from '../http/problem.filter.js';
import { PublicUrl } from '../http/public-url.js';
import { Lifetime, StartError } from '../process/lifetime.js';
import { createLog, Log, nestLogger } from '../process/log.js';
import { RegistryView } from '../registry/registry-view.js';
import { Vault } from '../secrets/vault.js';
import { readSettings, required, Settings } from '../settings/settings.js';
import { LinkView } from '../views/link-view.js';
import { Targets } from '../views/targets.js';
import { connectKafka, connectPostgres } from './connect.js';
import type { Service } from './service.js';

@Module({ controllers: [HealthController] })
class PlatformModule {}

export interface Running {
  app: NestFastifyApplication;
  url: string;
}

async function listen(
  app: NestFastifyApplication,
  { HOOKYARD_HOST: host, HOOKYARD_PORT: port }: Settings,
): Promise<string> {
  await app.listen(port, host).catch((error: unknown) => {
    const { message } = error as Error;
    throw new StartError(
      `Cannot listen on ${host}:${port} (${message}). Set HOOKYARD_PORT or HOOKYARD_HOST to another.`,
    );
  });
  return app.getUrl();
}

/** Mounts services on one port, and resolves once they are ready. They stop when the lifetime ends. */
export async function startServices(
  services: Service[],
  settings: Settings,
  lifetime: Lifetime,
): Promise<Running> {
  const log = createLog(settings.HOOKYARD_LOG_LEVEL);
  const operatorKey = required(settings, 'HOOKYARD_OPERATOR_KEY');
  const vault = new Vault(required(settings, 'HOOKYARD_ENCRYPTION_KEY'));
  const [{ bus, view, links }, ...databases] = await Promise.all([
    connectKafka(settings, log, lifetime),
    ...services.map((service) => connectPostgres(service, settings, lifetime)),
  ]);
  if (![...view.allWebhooks(), ...links.all()].every((stored) => vault.canOpen(stored))) {
    throw new StartError(
      'HOOKYARD_ENCRYPTION_KEY is not the key that the stored secrets were encrypted with. Set that one.',
    );
  }
  const consumers = new Consumers(bus, log, settings);
  const readiness = new Readiness(
    view,
    consumers,
    databases.filter((database) => database !== undefined),
  );
  const publicUrl = new PublicUrl(settings.HOOKYARD_PUBLIC_URL);
  const guard = new AddressGuard(settings.HOOKYARD_ALLOW_TARGETS);
  const shared: ValueProvider[] = [
    { provide: LinkView, useValue: links },
    { provide: Targets, useValue: new Targets(guard, links, publicUrl) },
    { provide: PublicUrl, useValue: publicUrl },
    { provide: Settings, useValue: settings },
    { provide: Log, useValue: log },
    { provide: Bus, useValue: bus },
    { provide: RegistryView, useValue: view },
    { provide: Vault, useValue: vault },
    { provide: AddressGuard, useValue: guard },
    { provide: Consumers, useValue: consumers },
    { provide: Readiness, useValue: readiness },
  ];
  const imports = services.map(({ module }, index): DynamicModule => {
    const database = databases[index];
    return { module, providers: database ? [{ provide: Database, useValue: database }] : [] };
  });
  const root: DynamicModule = {
    module: PlatformModule,
    global: true,
    imports,
    providers: shared,
    exports: shared,
  };
  const app = await NestFactory.create<NestFastifyApplication>(root, createHttpAdapter(settings), {
    logger: nestLogger(log),
    bodyParser: false,
    abortOnError: false,
  });
  lifetime.onGracefulStop(() => app.close());
  app
    .useGlobalGuards(new AccessGuard(operatorKey, view))
    .useGlobalPipes(new InputPipe())
    .useGlobalFilters(new ProblemFilter(log));
  serveOpenApi(app);
  app.connectMicroservice({ strategy: consumers });
  await app.init();
  await app.startAllMicroservices();
  const url = await listen(app, settings);
  publicUrl.base ??= url;
  while (!(await readiness.check())) {
    lifetime.signal.throwIfAborted();
    await pause(100, lifetime.signal);
  }
  return { app, url };
}

/** A service's `main`: it runs alone, on the servers that the environment names. */
export function runAlone(service: Service): Promise<never> {
  return Lifetime.run(async (lifetime) => {
    const { url } = await startServices([service], readSettings(process.env), lifetime);
    console.log(`Hookyard ${service.name} is ready at ${url}`);
  });
}
