import { batchAccepted, cloudEventInput, eventAccepted, eventInput, eventLines } from '@hookyard/contracts';
import { bytesOf, type CallerRequest, Operation, RawBody, type RequestBody } from '@hookyard/platform';
import { Controller, Post, Req } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { EventIntake } from './event-intake.js';
import type { EventHeaders } from './read-events.js';

interface EventsRequest extends CallerRequest {
  body: RequestBody | undefined;
  headers: EventHeaders;
}

/** These routes take the request whole, because Nest would pass each other parameter through its pipes for every event. */
@Controller('v1/events')
@ApiHeader({ name: 'idempotency-key', required: false, description: 'Stands in for a missing id.' })
export class EventsController {
  constructor(private readonly intake: EventIntake) {}

  @Post()
  @Operation('sendEvent', 'Hand in an event', 'publish', 202, eventAccepted)
  @RawBody(eventInput, 'HOOKYARD_MAX_EVENT_BYTES', { 'application/cloudevents+json': cloudEventInput })
  async one(@Req() request: EventsRequest): Promise<{ id: string }> {
    const body = await bytesOf(request.body);
    return { id: await this.intake.acceptOne(request.caller, body, request.headers) };
  }

  @Post('batch')
  @Operation('sendBatch', 'Hand in several events, all or none', 'publish', 202, batchAccepted)
  @RawBody(eventInput.array(), 'HOOKYARD_MAX_BATCH_BYTES', {
    'application/x-ndjson': eventLines,
    'application/cloudevents-batch+json': cloudEventInput.array(),
  })
  async batch(@Req() request: EventsRequest): Promise<{ ids: string[] }> {
    const body = await bytesOf(request.body);
    return { ids: await this.intake.acceptBatch(request.caller, body, request.headers) };
  }
}
