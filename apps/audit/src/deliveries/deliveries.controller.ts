import * as api from '@hookyard/contracts';
import { Caller, Operation, Who } from '@hookyard/service';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { Deliveries } from './deliveries.js';

@Controller('v1/deliveries')
export class DeliveriesController {
  constructor(private readonly deliveries: Deliveries) {}

  @Get()
  @Operation('List deliveries, newest first', 'read', 200, api.pageOf(api.deliverySummary))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.deliveryQuery }) query: api.DeliveryQuery,
  ): Promise<api.Page<api.DeliverySummary>> {
    return this.deliveries.list(caller, query);
  }

  @Get(':id')
  @Operation('Read a delivery, with its body and attempts', 'read', 200, api.deliveryDetail)
  get(@Who() caller: Caller, @Param('id') id: string): Promise<api.DeliveryDetail> {
    return this.deliveries.get(caller, id);
  }
}
