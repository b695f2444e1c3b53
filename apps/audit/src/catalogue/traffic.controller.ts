import * as api from '@hookyard/contracts';
import { Caller, Operation, Who } from '@hookyard/platform';
import { Controller, Get, Query } from '@nestjs/common';
import { Traffic } from './traffic.js';

@Controller('v1/catalogue')
export class TrafficController {
  constructor(private readonly traffic: Traffic) {}

  @Get('traffic')
  @Operation(
    'listSeenTypes',
    'List the types of logged events, and whether the catalogue has them',
    'read',
    200,
    api.pageOf(api.seenType),
  )
  types(
    @Who() caller: Caller,
    @Query({ schema: api.trafficQuery }) query: api.TrafficQuery,
  ): Promise<api.Page<api.SeenType>> {
    return this.traffic.types(caller, query);
  }

  @Get('proposal')
  @Operation(
    'proposeSchema',
    "Propose a schema and an example from a type's latest events",
    'read',
    200,
    api.schemaProposal,
  )
  proposal(
    @Who() caller: Caller,
    @Query({ schema: api.sampleQuery }) query: api.SampleQuery,
  ): Promise<api.SchemaProposal> {
    return this.traffic.proposal(caller, query);
  }

  @Get('departures')
  @Operation(
    'getDepartures',
    "Show where a type's latest events depart from its schema",
    'read',
    200,
    api.departureReport,
  )
  departures(
    @Who() caller: Caller,
    @Query({ schema: api.sampleQuery }) query: api.SampleQuery,
  ): Promise<api.DepartureReport> {
    return this.traffic.departures(caller, query);
  }
}
