import * as api from '@hookyard/contracts';
import { Caller, Operation, Who } from '@hookyard/platform';
import { Controller, Get, Query } from '@nestjs/common';
import { UsageBook } from './usage-book.js';

@Controller('v1/usage')
export class UsageController {
  constructor(private readonly usage: UsageBook) {}

  @Get()
  @Operation(
    'listUsage',
    'What each account has used on each day, newest first',
    'read',
    200,
    api.pageOf(api.usage),
  )
  list(
    @Who() caller: Caller,
    @Query({ schema: api.usageQuery }) query: api.UsageQuery,
  ): Promise<api.Page<api.Usage>> {
    return this.usage.list(caller, query);
  }
}
