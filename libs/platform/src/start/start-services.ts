import 'reflect-metadata';

import { pause } from '@hookyard/async';
import { Bus } from '@hookyard/bus';
import { AddressGuard } from '@hookyard/endpoint';
import { Database } from '@hookyard/store';
import { LinkView, RegistryView } from '@hookyard/views';
import { type DynamicModule, Module, type ValueProvider } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AccessGuard } from '../access/access.guard.js';
import { Identities } from '../access/identities.js';
import { RateLimit } from '../access/rate-limit.js';
import { Consumers } from '../consuming/consumers.js';
import { serveDescriptions } from '../describing/serve-descriptions.js';
import { HealthController } from '../health/health.controller.js';
import { Readiness } from '../health/readiness.js';
import { drain } from '../http/drain.js';
import { createHttpAdapter } from '../http/http-adapter.js';
import { InputPipe } from '../http/input.pipe.js';
import { ProblemFilter } from '../http/problem.filter.js';
import { PublicUrl } from '../http/public-url.js';
import { UnusedInputGuard } from '../http/unused-input.guard.js';
import { MetricsController } from '../observing/metrics.controller.js';
import { Metrics } from '../observing/metrics.js';
import { Tracing } from '../observing/tracing.js';
import { Lifetime, StartError } from '../process/lifetime.js';
import { createLog, Log, nestLogger } from '../process/log.js';
import { Vault } from '../secrets/vault.js';
import { readSettings, required, Settings } from '../settings/settings.js';
import { Targets } from '../http/targets.js';
import { checkEncryptionKey, connectKafka, connectPostgres, createVault } from './connect.js';
import { withRemedy } from './remedies.js';
import type { Service } from './service.js';

@Module({ controllers: [HealthController, MetricsController] })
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

async function startTracing(services: Service[], settings: Settings): Promise<Tracing> {
  if (!settings.OTEL_EXPORTER_OTLP_ENDPOINT) return new Tracing();
  const { ExportedTracing } = await import('../observing/exported-tracing.js');
  const [only, other] = services;
  return new ExportedTracing(only && !other ? `hookyard-${only.name}` : 'hookyard');
}

/** Connects to the servers, and makes the module that gives each service its own database and what all of them share. */
async function compose(
  services: Service[],
  settings: Settings,
  log: Log,
  lifetime: Lifetime,
): Promise<DynamicModule> {
  const operatorKey = required(settings, 'HOOKYARD_OPERATOR_KEY');
  const vault = createVault(settings);
  const [{ bus, view, links }, tracing, ...databases] = await Promise.all([
    connectKafka(settings, log, lifetime),
    startTracing(services, settings),
    ...services.map(async (service) => service.migrations && connectPostgres(service, settings, lifetime)),
  ]);
  lifetime.onGracefulStop(() => tracing.close());
  checkEncryptionKey(vault, [...view.allWebhooks(), ...links.all()]);
  const consumers = new Consumers(bus, log, settings);
  const publicUrl = new PublicUrl(settings.HOOKYARD_PUBLIC_URL);
  const addresses = new AddressGuard(settings.HOOKYARD_ALLOW_TARGETS);
  const rate = new RateLimit('An account', settings.HOOKYARD_ACCOUNT_RATE);
  const opened = databases.filter((database) => database !== undefined);
  const shared: ValueProvider[] = [
    { provide: AccessGuard, useValue: new AccessGuard(new Identities(operatorKey, view, vault), view, rate) },
    { provide: AddressGuard, useValue: addresses },
    { provide: Bus, useValue: bus },
    { provide: Consumers, useValue: consumers },
    { provide: LinkView, useValue: links },
    { provide: Log, useValue: log },
    { provide: Metrics, useValue: new Metrics() },
    { provide: PublicUrl, useValue: publicUrl },
    { provide: Readiness, useValue: new Readiness(view, consumers, opened, log, lifetime.signal) },
    { provide: RegistryView, useValue: view },
    { provide: Settings, useValue: settings },
    { provide: Targets, useValue: new Targets(addresses, links, publicUrl) },
    { provide: Tracing, useValue: tracing },
    { provide: Vault, useValue: vault },
  ];
  const imports = services.map(({ module }, index): DynamicModule => {
    const database = databases[index];
    return { module, providers: database ? [{ provide: Database, useValue: database }] : [] };
  });
  return { module: PlatformModule, global: true, imports, providers: shared, exports: shared };
}

/**
 * Mounts services on one port, and resolves once they are ready. They stop when the lifetime ends.
 * `/openapi.json` covers `described`, so that any process of a split installation can answer for all.
 */
export async function startServices(
  services: Service[],
  settings: Settings,
  lifetime: Lifetime,
  described = services,
): Promise<Running> {
  const log = createLog(settings.HOOKYARD_LOG_LEVEL);
  const app = await NestFactory.create<NestFastifyApplication>(
    await compose(services, settings, log, lifetime),
    createHttpAdapter(settings, lifetime.signal),
    { logger: nestLogger(log), bodyParser: false, abortOnError: false },
  );
  lifetime.onGracefulStop(() => drain(app.getHttpServer()).then(() => app.close()));
  app
    .useGlobalGuards(app.get(AccessGuard), new UnusedInputGuard())
    .useGlobalPipes(new InputPipe())
    .useGlobalFilters(new ProblemFilter(log, app.get(Metrics)));
  serveDescriptions(app, described, settings);
  app.connectMicroservice({ strategy: app.get(Consumers) });
  await app.init().catch(withRemedy);
  await app.startAllMicroservices();
  const url = await listen(app, settings);
  app.get(PublicUrl).base ??= url;
  while ((await app.get(Readiness).check()) !== 'ready') {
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
