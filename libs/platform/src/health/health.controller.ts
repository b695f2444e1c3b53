import { liveness, Problem } from '@hookyard/contracts';
import { Controller, Get, Inject } from '@nestjs/common';
import { Operation } from '../http/operation.js';
import { Status } from './status.js';

/** `/readyz` needs no key, so these say nothing of the statement or the server. */
const DETAILS = {
  waiting: 'Kafka or Postgres is not available, or a consumer has yet to join its group.',
  'sql mistake': "A SQL statement does not fit the database. Hookyard's output has the cause.",
};

@Controller()
export class HealthController {
  constructor(@Inject(Status) private readonly status: Status) {}

  @Get('healthz')
  @Operation('checkHealth', 'Whether the process lives', 'nothing', 200, liveness)
  async health(): Promise<{ status: string }> {
    if (await this.status.isAlive()) return { status: 'alive' };
    throw new Problem(503, 'unavailable', "One of Hookyard's processes does not answer.");
  }

  @Get('readyz')
  @Operation('checkReadiness', 'Whether events handed in now will be delivered', 'nothing', 200, liveness)
  async ready(): Promise<{ status: string }> {
    const status = await this.status.readiness();
    if (status === 'ready') return { status };
    throw new Problem(503, 'not_ready', DETAILS[status]);
  }
}
