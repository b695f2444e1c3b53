import { batchAccepted, cloudEventInput, eventAccepted, eventInput, eventLines } from '@hookyard/contracts';
import { type CallerRequest, Operation, RawBody, type RequestBody } from '@hookyard/platform';
import { Controller, Post, Req } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { type EventHeaders, Intake } from './intake.js';

/** Taken whole, because Nest would run each part through the pipes, and these routes are the busiest. */
interface EventRequest extends CallerRequest {
  body?: RequestBody;
  headers: EventHeaders;
}

const NO_BODY = Buffer.alloc(0);

@Controller('v1/events')
@ApiHeader({ name: 'idempotency-key', required: false, description: 'Stands in for a missing id.' })
export class EventsController {
  constructor(private readonly intake: Intake) {}

  @Post()
  @Operation('sendEvent', 'Hand in an event', 'publish', 202, eventAccepted)
  @RawBody(eventInput, 'HOOKYARD_MAX_EVENT_BYTES', { 'application/cloudevents+json': cloudEventInput })
  async one(@Req() { caller, body, headers }: EventRequest): Promise<{ id: string }> {
    const bytes = (await body?.bytes()) ?? NO_BODY;
    return { id: await this.intake.acceptOne(caller.account, bytes, headers) };
  }

  @Post('batch')
  @Operation('sendBatch', 'Hand in several events, all or none', 'publish', 202, batchAccepted)
  @RawBody(eventInput.array(), 'HOOKYARD_MAX_BATCH_BYTES', {
    'application/x-ndjson': eventLines,
    'application/cloudevents-batch+json': cloudEventInput.array(),
  })
  async batch(@Req() { caller, body, headers }: EventRequest): Promise<{ ids: string[] }> {
    const bytes = (await body?.bytes()) ?? NO_BODY;
    return { ids: await this.intake.acceptBatch(caller.account, bytes, headers) };
  }
}
