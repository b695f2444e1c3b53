import { Bus } from '@hookyard/bus';
import { hashKey } from '@hookyard/views';
import { Controller, Get, Header, Inject, Req } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Registry } from 'prom-client';
import { AccessGuard, bearerOf, Needs } from '../access/access.guard.js';
import { Consumers } from '../consuming/consumers.js';
import { Readiness } from '../health/readiness.js';
import { Status } from '../health/status.js';
import { Settings } from '../settings/settings.js';
import { Metrics, READING_DEADLINE_MS } from './metrics.js';

@Controller()
@ApiExcludeController()
export class MetricsController {
  private readonly hashes: string[];

  constructor(
    metrics: Metrics,
    @Inject(Status) private readonly status: Status,
    private readonly guard: AccessGuard,
    bus: Bus,
    consumers: Consumers,
    readiness: Readiness,
    @Inject(Settings) settings: Settings,
  ) {
    this.hashes = [settings.HOOKYARD_OPERATOR_KEY, settings.HOOKYARD_METRICS_TOKEN].flatMap((key) =>
      key ? [hashKey(key)] : [],
    );
    metrics.gauge(
      'ready',
      'Whether Hookyard reaches its servers, has joined its groups and has no failing SQL statement.',
      [],
      async () => [{ value: Number((await readiness.check()) === 'ready') }],
      [{ value: 0 }],
    );
    metrics.gauge(
      'consumer_lag_records',
      'Records that a consumer group has yet to commit.',
      ['group', 'topic'],
      async () => {
        const lags = consumers.groups.map(async (group) =>
          (await bus.administer(({ positions }) => positions.lag(group), READING_DEADLINE_MS)).map(
            ({ topic, records }) => ({
              labels: { group, topic },
              value: records,
            }),
          ),
        );
        return (await Promise.all(lags)).flat();
      },
    );
  }

  /**
   * The operator's key and the metrics token are checked here, because the guard needs Kafka, and metrics matter most
   * when Kafka is down.
   */
  @Get('metrics')
  @Needs('nothing')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  async read(@Req() request: FastifyRequest): Promise<Buffer> {
    if (!this.hashes.includes(hashKey(bearerOf(request)))) await this.guard.admit(request, 'operate');
    return Buffer.from(await this.status.metrics());
  }
}
