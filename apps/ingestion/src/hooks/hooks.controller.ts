import { hookAccepted, hookForm, hookJson } from '@hookyard/contracts';
import { Operation, RawBody } from '@hookyard/platform';
import { All, Controller, type OnModuleInit, Param, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { HookIntake } from './hook-intake.js';

const ROUTE = '/hooks/:token';

/** A flow's link. Knowing it, and passing the flow's verification, stands in for a key. */
@Controller()
export class HooksController implements OnModuleInit {
  constructor(
    private readonly intake: HookIntake,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  onModuleInit(): void {
    this.host.httpAdapter
      .getInstance()
      .addHook('onError', async ({ routeOptions, params, method }, _reply, error) => {
        if (routeOptions.url === ROUTE && error.statusCode === 413)
          await this.intake.reportTooLarge((params as { token: string }).token, method);
      });
  }

  @All(ROUTE)
  @Operation(
    'receiveHook',
    "A flow's link. It takes GET, PUT, PATCH and other methods too",
    'nothing',
    202,
    hookAccepted,
  )
  @ApiResponse({
    status: 200,
    description: 'A probe, which has no body and no query, or a sender that insists on 200.',
  })
  @RawBody(hookJson, 'HOOKYARD_MAX_EVENT_BYTES', {
    'application/x-www-form-urlencoded': hookForm,
    'multipart/form-data': hookForm,
  })
  async receive(
    @Param('token') token: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { status, body } = await this.intake.receive(token, request);
    void reply.code(status).send(body);
  }
}
