import * as api from '@hookyard/contracts';
import { Caller, Operation, Who } from '@hookyard/service';
import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Query } from '@nestjs/common';
import { type MailboxWebhook, Webhooks } from './webhooks.js';

@Controller('v1')
export class WebhooksController {
  constructor(private readonly webhooks: Webhooks) {}

  @Post('webhooks')
  @Operation('Create a webhook, active in its mailbox', 'webhooks', 201, api.createdWebhook)
  create(
    @Who() caller: Caller,
    @Body({ schema: api.newWebhook }) body: api.NewWebhook,
  ): Promise<api.Webhook> {
    return this.webhooks.create(caller, body);
  }

  @Get('webhooks')
  @Operation('List webhooks', 'read', 200, api.pageOf(api.webhook))
  list(
    @Who() caller: Caller,
    @Query({ schema: api.pageQuery }) query: api.PageQuery,
  ): Promise<api.Page<api.Webhook>> {
    return this.webhooks.list(caller, query);
  }

  @Get('webhooks/:id')
  @Operation('Read a webhook', 'read', 200, api.webhook)
  get(@Who() caller: Caller, @Param('id') id: string): Promise<api.Webhook> {
    return this.webhooks.get(caller, id);
  }

  @Get('webhooks/:id/secret')
  @Operation("Read a webhook's signing secret", 'webhooks', 200, api.webhookSecret)
  secret(@Who() caller: Caller, @Param('id') id: string): Promise<api.WebhookSecret> {
    return this.webhooks.secret(caller, id);
  }

  @Patch('webhooks/:id')
  @Operation('Change a webhook, in every mailbox', 'webhooks', 200, api.webhook)
  change(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: api.webhookPatch }) body: api.WebhookPatch,
  ): Promise<api.Webhook> {
    return this.webhooks.change(caller, id, body);
  }

  @Delete('webhooks/:id')
  @Operation('Delete a webhook from every mailbox', 'webhooks', 204)
  delete(@Who() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.webhooks.delete(caller, id);
  }

  @Get('mailboxes/:mailbox/webhooks')
  @Operation(
    "List the account's webhooks, and whether each is active here",
    'read',
    200,
    api.pageOf(api.mailboxWebhook),
  )
  listIn(
    @Who() caller: Caller,
    @Param('mailbox') mailbox: string,
    @Query({ schema: api.pageQuery }) query: api.PageQuery,
  ): Promise<api.Page<MailboxWebhook>> {
    return this.webhooks.listIn(caller, mailbox, query);
  }

  @Put('mailboxes/:mailbox/webhooks/:id')
  @Operation('Pause or activate a webhook in one mailbox', 'webhooks', 200, api.mailboxWebhook)
  setActive(
    @Who() caller: Caller,
    @Param('mailbox') mailbox: string,
    @Param('id') id: string,
    @Body({ schema: api.activation }) body: api.Activation,
  ): Promise<MailboxWebhook> {
    return this.webhooks.setActive(caller, mailbox, id, body.active);
  }
}
