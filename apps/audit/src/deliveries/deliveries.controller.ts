import * as api from '@hookyard/contracts';
import { Caller, Idempotent, Operation, Who } from '@hookyard/platform';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Deliveries } from './deliveries.js';
import { Resends } from './resends.js';

@Controller('v1/deliveries')
export class DeliveriesController {
  constructor(
    private readonly deliveries: Deliveries,
    private readonly resends: Resends,
  ) {}

  @Get()
  @Operation('listDeliveries', 'List deliveries, newest first', 'read', 200, api.pageOf(api.deliverySummary))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.deliveryQuery }) query: api.DeliveryQuery,
  ): Promise<api.Page<api.DeliverySummary>> {
    return this.deliveries.list(caller, query);
  }

  @Get(':id')
  @Operation('getDelivery', 'Read a delivery, with its body and attempts', 'read', 200, api.deliveryDetail)
  get(@Who() caller: Caller, @Param('id') id: string): Promise<api.DeliveryDetail> {
    return this.deliveries.get(caller, id);
  }

  @Post(':id/resend')
  @Idempotent()
  @Operation(
    'resendDelivery',
    'Send a delivery again, under its id, and start its schedule anew',
    'resend',
    202,
    api.requestAccepted,
  )
  resend(@Who() caller: Caller, @Param('id') id: string): Promise<api.RequestAccepted> {
    return this.resends.resend(caller, id);
  }

  @Post(':id/cancel')
  @Idempotent()
  @Operation('cancelDelivery', 'Give up an unfinished delivery', 'resend', 202, api.requestAccepted)
  cancel(@Who() caller: Caller, @Param('id') id: string): Promise<api.RequestAccepted> {
    return this.resends.cancel(caller, id);
  }
}
