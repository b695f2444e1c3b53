import * as api from '@hookyard/contracts';
import { Caller, Idempotent, Operation, Who } from '@hookyard/platform';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Mailboxes } from './mailboxes.js';

@Controller('v1/mailboxes')
export class MailboxesController {
  constructor(private readonly mailboxes: Mailboxes) {}

  @Post()
  @Idempotent()
  @Operation('createMailbox', 'Create a mailbox', 'admin', 201, api.mailbox)
  create(
    @Who() caller: Caller,
    @Body({ schema: api.newMailbox }) body: api.NewMailbox,
  ): Promise<api.Mailbox> {
    return this.mailboxes.create(caller, body);
  }

  @Get()
  @Operation('listMailboxes', 'List mailboxes', 'read', 200, api.pageOf(api.mailbox))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.pageQuery }) query: api.PageQuery,
  ): Promise<api.Page<api.Mailbox>> {
    return this.mailboxes.list(caller, query);
  }

  @Get(':mailbox')
  @Operation('getMailbox', 'Read a mailbox', 'read', 200, api.mailbox)
  get(@Who() caller: Caller, @Param('mailbox') id: string): Promise<api.Mailbox> {
    return this.mailboxes.get(caller, id);
  }

  @Patch(':mailbox')
  @Operation('changeMailbox', 'Change a mailbox', 'admin', 200, api.mailbox)
  change(
    @Who() caller: Caller,
    @Param('mailbox') id: string,
    @Body({ schema: api.mailboxPatch }) body: api.MailboxPatch,
  ): Promise<api.Mailbox> {
    return this.mailboxes.change(caller, id, body);
  }

  @Delete(':mailbox')
  @Operation('deleteMailbox', 'Delete a mailbox', 'admin', 204)
  delete(@Who() caller: Caller, @Param('mailbox') id: string): Promise<void> {
    return this.mailboxes.delete(caller, id);
  }
}
