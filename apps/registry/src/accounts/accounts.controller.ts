import * as api from '@hookyard/contracts';
import { Caller, Idempotent, Operation, Who } from '@hookyard/platform';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Accounts } from './accounts.js';

@Controller('v1/accounts')
export class AccountsController {
  constructor(private readonly accounts: Accounts) {}

  @Post()
  @Idempotent()
  @Operation('createAccount', 'Create an account', 'operate', 201, api.account)
  create(
    @Who() caller: Caller,
    @Body({ schema: api.newAccount }) body: api.NewAccount,
  ): Promise<api.Account> {
    return this.accounts.create(caller, body);
  }

  @Get()
  @Operation('listAccounts', 'List accounts', 'read', 200, api.pageOf(api.account))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.pageQuery }) query: api.PageQuery,
  ): Promise<api.Page<api.Account>> {
    return this.accounts.list(caller, query);
  }

  @Get(':id')
  @Operation('getAccount', 'Read an account', 'read', 200, api.account)
  get(@Who() caller: Caller, @Param('id') id: string): Promise<api.Account> {
    return this.accounts.get(caller, id);
  }

  @Patch(':id')
  @Operation('changeAccount', 'Change an account', 'admin', 200, api.account)
  change(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: api.accountPatch }) body: api.AccountPatch,
  ): Promise<api.Account> {
    return this.accounts.change(caller, id, body);
  }

  @Delete(':id')
  @Operation(
    'deleteAccount',
    'Delete an account, with its keys, mailboxes, webhooks and event types (operator only)',
    'admin',
    204,
  )
  delete(@Who() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.accounts.delete(caller, id);
  }
}
