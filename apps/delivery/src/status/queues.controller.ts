import * as api from '@hookyard/contracts';
import { Caller, Operation, Settings, Who } from '@hookyard/platform';
import { Controller, Get, Inject, Query } from '@nestjs/common';
import { Queues } from './queues.js';

@Controller('v1')
export class QueuesController {
  constructor(
    private readonly queues: Queues,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  @Get('queues')
  @Operation('listQueues', "Each webhook's queue, and why it waits", 'read', 200, api.pageOf(api.queue))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.queueQuery }) query: api.QueueQuery,
  ): Promise<api.Page<api.Queue>> {
    return this.queues.list(caller, query);
  }

  /** This route needs no key, because the people who run a receiver's firewall have none. */
  @Get('egress')
  @Operation('getEgress', 'The addresses that webhooks come from', 'nothing', 200, api.egress)
  egress(): api.Egress {
    return { ips: this.settings.HOOKYARD_EGRESS_IPS };
  }
}
