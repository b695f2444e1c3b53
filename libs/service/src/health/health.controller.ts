import { Problem } from '@hookyard/contracts';
import { Controller, Get } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { Needs } from '../access/access.guard.js';
import { Readiness } from './readiness.js';

@Controller()
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get('healthz')
  @Needs('nothing')
  @ApiOperation({ summary: 'Whether the process lives' })
  health(): { status: string } {
    return { status: 'alive' };
  }

  @Get('readyz')
  @Needs('nothing')
  @ApiOperation({ summary: 'Whether events handed in now will be delivered' })
  async ready(): Promise<{ status: string }> {
    if (await this.readiness.check()) return { status: 'ready' };
    throw new Problem(
      503,
      'not_ready',
      'Kafka or Postgres is not available, or a consumer has yet to join its group.',
    );
  }
}
