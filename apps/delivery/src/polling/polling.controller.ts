import * as api from '@hookyard/contracts';
import { Caller, Operation, Who } from '@hookyard/platform';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Polling } from './polling.js';

@Controller('v1/webhooks/:id/messages')
export class PollingController {
  constructor(private readonly polling: Polling) {}

  @Get()
  @Operation(
    'pollMessages',
    "A polling webhook's oldest messages that are not acknowledged",
    'webhooks',
    200,
    api.polledMessages,
  )
  async list(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: api.messagesQuery }) query: api.MessagesQuery,
  ): Promise<{ items: api.PolledMessage[] }> {
    return { items: await this.polling.messages(caller, id, query) };
  }

  @Post('ack')
  @Operation('acknowledgeMessages', 'Mark polled messages as delivered', 'webhooks', 200, api.acknowledged)
  acknowledge(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: api.acknowledgement }) { ids }: api.Acknowledgement,
  ): Promise<api.Acknowledged> {
    return this.polling.acknowledge(caller, id, ids);
  }
}
