import { batchAccepted, eventAccepted, eventInput } from '@hookyard/contracts';
import { BodyLimit, Caller, Operation, Who } from '@hookyard/service';
import { Body, Controller, Headers, Post } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiHeader, type SchemaObject } from '@nestjs/swagger';
import { z } from 'zod';
import { Intake } from './intake.js';

const schema = z.toJSONSchema(eventInput, { io: 'input', target: 'openapi-3.0' }) as SchemaObject;

@Controller('v1/events')
@ApiHeader({ name: 'idempotency-key', required: false, description: 'Stands in for a missing id.' })
export class EventsController {
  constructor(private readonly intake: Intake) {}

  @Post()
  @Operation('Hand in an event', 'publish', 202, eventAccepted)
  @BodyLimit('HOOKYARD_MAX_EVENT_BYTES')
  @ApiBody({ schema })
  async one(
    @Who() caller: Caller,
    @Body() body: Buffer,
    @Headers() headers: IdempotencyHeader,
  ): Promise<{ id: string }> {
    return { id: await this.intake.acceptOne(caller.account, body, headers['idempotency-key']) };
  }

  @Post('batch')
  @Operation('Hand in several events, all or none', 'publish', 202, batchAccepted)
  @BodyLimit('HOOKYARD_MAX_BATCH_BYTES')
  @ApiConsumes('application/json', 'application/x-ndjson')
  @ApiBody({ schema: { type: 'array', items: schema } })
  async batch(
    @Who() caller: Caller,
    @Body() body: Buffer,
    @Headers() headers: IdempotencyHeader,
  ): Promise<{ ids: string[] }> {
    return { ids: await this.intake.acceptBatch(caller.account, body, headers['idempotency-key']) };
  }
}

interface IdempotencyHeader {
  'idempotency-key'?: string;
}
