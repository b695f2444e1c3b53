import * as api from '@hookyard/contracts';
import { Caller, Idempotent, Operation, Who } from '@hookyard/platform';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Keys } from './keys.js';

@Controller('v1/keys')
export class KeysController {
  constructor(private readonly keys: Keys) {}

  @Post()
  @Idempotent()
  @Operation('createKey', 'Make an API key', 'admin', 201, api.createdKey)
  create(@Who() caller: Caller, @Body({ schema: api.newKey }) body: api.NewKey): Promise<api.CreatedKey> {
    return this.keys.create(caller, body);
  }

  @Get()
  @Operation('listKeys', 'List keys', 'inspect', 200, api.pageOf(api.apiKey))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.pageQuery }) query: api.PageQuery,
  ): Promise<api.Page<api.ApiKey>> {
    return this.keys.list(caller, query);
  }

  @Get('self')
  @Operation('getOwnKey', 'What the key of this call may do', 'any key', 200, api.ownKey)
  self(@Who() caller: Caller): api.OwnKey {
    return this.keys.own(caller);
  }

  @Get(':id')
  @Operation('getKey', "Read a key's name and role", 'inspect', 200, api.apiKey)
  get(@Who() caller: Caller, @Param('id') id: string): Promise<api.ApiKey> {
    return this.keys.get(caller, id);
  }

  @Patch(':id')
  @Operation('changeKey', "Change a key's name or role", 'admin', 200, api.apiKey)
  change(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: api.keyPatch }) body: api.KeyPatch,
  ): Promise<api.ApiKey> {
    return this.keys.change(caller, id, body);
  }

  @Delete(':id')
  @Operation('revokeKey', 'Revoke a key', 'admin', 204)
  delete(@Who() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.keys.delete(caller, id);
  }
}
