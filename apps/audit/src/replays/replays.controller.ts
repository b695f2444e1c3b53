import * as api from '@hookyard/contracts';
import { Caller, Idempotent, Operation, Who } from '@hookyard/platform';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Replays } from './replays.js';

@Controller('v1/replays')
export class ReplaysController {
  constructor(private readonly replays: Replays) {}

  @Post()
  @Idempotent()
  @Operation('startReplay', "Replay a webhook's failed, missed or all deliveries", 'resend', 202, api.replay)
  start(@Who() caller: Caller, @Body({ schema: api.newReplay }) body: api.NewReplay): Promise<api.Replay> {
    return this.replays.start(caller, body);
  }

  @Get()
  @Operation('listReplays', 'List replays, newest first', 'read', 200, api.pageOf(api.replay))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.replayQuery }) query: api.ReplayQuery,
  ): Promise<api.Page<api.Replay>> {
    return this.replays.list(caller, query);
  }

  @Get(':id')
  @Operation('getReplay', "Read a replay's progress", 'read', 200, api.replay)
  get(@Who() caller: Caller, @Param('id') id: string): Promise<api.Replay> {
    return this.replays.get(caller, id);
  }

  @Post(':id/cancel')
  @Idempotent()
  @Operation('cancelReplay', 'Stop a replay', 'resend', 202, api.replay)
  cancel(@Who() caller: Caller, @Param('id') id: string): Promise<api.Replay> {
    return this.replays.cancel(caller, id);
  }
}
