import { batchAccepted, cloudEventInput, eventAccepted, eventInput, eventLines } from '@hookyard/contracts';
import { Caller, Operation, RawBody, Who } from '@hookyard/platform';
import { Body, Controller, Headers, Post } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { EventIntake } from './event-intake.js';
import type { EventHeaders } from './read-events.js';

@Controller('v1/events')
@ApiHeader({ name: 'idempotency-key', required: false, description: 'Stands in for a missing id.' })
export class EventsController {
  constructor(private readonly intake: EventIntake) {}

  @Post()
  @Operation('sendEvent', 'Hand in an event', 'publish', 202, eventAccepted)
  @RawBody(eventInput, 'HOOKYARD_MAX_EVENT_BYTES', { 'application/cloudevents+json': cloudEventInput })
  async one(
    @Who() caller: Caller,
    @Body() body: Buffer,
    @Headers() headers: EventHeaders,
  ): Promise<{ id: string }> {
    return { id: await this.intake.acceptOne(caller.account, body, headers) };
  }

  @Post('batch')
  @Operation('sendBatch', 'Hand in several events, all or none', 'publish', 202, batchAccepted)
  @RawBody(eventInput.array(), 'HOOKYARD_MAX_BATCH_BYTES', {
    'application/x-ndjson': eventLines,
    'application/cloudevents-batch+json': cloudEventInput.array(),
  })
  async batch(
    @Who() caller: Caller,
    @Body() body: Buffer,
    @Headers() headers: EventHeaders,
  ): Promise<{ ids: string[] }> {
    return { ids: await this.intake.acceptBatch(caller.account, body, headers) };
  }
}
