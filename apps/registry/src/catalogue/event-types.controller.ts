import * as api from '@hookyard/contracts';
import type { Json } from '@hookyard/json';
import { Caller, Operation, RawBody, Who } from '@hookyard/platform';
import { Body, Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { EventTypes } from './event-types.js';

const ReadsType = Operation('getEventType', 'Read an event type', 'read', 200, api.catalogueEntry);
const SavesType = Operation(
  'putEventType',
  "Add or replace an event type. With no account, it is every account's",
  'admin',
  200,
  api.catalogueEntry,
);
const TakesDefinition = RawBody(api.eventTypeInput, 'HOOKYARD_MAX_EVENT_BYTES');
const DeletesType = Operation('deleteEventType', 'Take an event type out of the catalogue', 'admin', 204);

@Controller('v1')
export class EventTypesController {
  constructor(private readonly types: EventTypes) {}

  @Get('event-types')
  @Operation(
    'listEventTypes',
    "List the catalogue's event types, by name",
    'read',
    200,
    api.pageOf(api.catalogueEntry),
  )
  list(
    @Who() caller: Caller,
    @Query({ schema: api.pageQuery }) query: api.PageQuery,
  ): api.Page<api.CatalogueEntry> {
    return this.types.list(caller, query);
  }

  @Get('event-types/:name')
  @ReadsType
  get(@Who() caller: Caller, @Param('name') name: string): api.CatalogueEntry {
    return this.types.get(caller, name);
  }

  @Put('event-types/:name')
  @SavesType
  @TakesDefinition
  put(@Who() caller: Caller, @Param('name') name: string, @Body() body: Buffer): Promise<api.CatalogueEntry> {
    return this.types.put(caller, name, body);
  }

  @Delete('event-types/:name')
  @DeletesType
  delete(@Who() caller: Caller, @Param('name') name: string): Promise<void> {
    return this.types.delete(caller, name);
  }

  @Get('catalogue/openapi.json')
  @Operation(
    'exportCatalogue',
    'The catalogue as an OpenAPI 3.1 document',
    'read',
    200,
    api.catalogueDocument,
  )
  export(@Who() caller: Caller): Promise<Json> {
    return this.types.export(caller);
  }
}

/** The same calls for a name such as `orders/create` whose slashes are not percent-encoded, which OpenAPI cannot describe. */
@Controller('v1/event-types')
@ApiExcludeController()
export class SlashedNamesController {
  constructor(private readonly types: EventTypes) {}

  @Get('*')
  @ReadsType
  get(@Who() caller: Caller, @Param('*') name: string): api.CatalogueEntry {
    return this.types.get(caller, name);
  }

  @Put('*')
  @SavesType
  @TakesDefinition
  put(@Who() caller: Caller, @Param('*') name: string, @Body() body: Buffer): Promise<api.CatalogueEntry> {
    return this.types.put(caller, name, body);
  }

  @Delete('*')
  @DeletesType
  delete(@Who() caller: Caller, @Param('*') name: string): Promise<void> {
    return this.types.delete(caller, name);
  }
}
