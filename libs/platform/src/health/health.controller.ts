import { liveness, Problem } from '@hookyard/contracts';
import { Controller, Get } from '@nestjs/common';
import { Operation } from '../http/operation.js';
import { Readiness } from './readiness.js';

/** `/readyz` needs no key, so these say nothing of the statement or the server. */
const DETAILS = {
  waiting: 'Kafka or Postgres is not available, or a consumer has yet to join its group.',
  'sql mistake': "A SQL statement does not fit the database. This process's output has the cause.",
};

@Controller()
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get('healthz')
  @Operation('checkHealth', 'Whether the process lives', 'nothing', 200, liveness)
  health(): { status: string } {
    return { status: 'alive' };
  }

  @Get('readyz')
  @Operation('checkReadiness', 'Whether events handed in now will be delivered', 'nothing', 200, liveness)
  async ready(): Promise<{ status: string }> {
    const status = await this.readiness.check();
    if (status === 'ready') return { status };
    throw new Problem(503, 'not_ready', DETAILS[status]);
  }
}
