import { Needs } from '@hookyard/service';
import { All, Controller, type OnModuleInit, Param, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { type FastifyAdapter, RouteConfig } from '@nestjs/platform-fastify';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { HookIntake } from './hook-intake.js';

const ROUTE = '/hooks/:token';

/** A flow's link. Knowing it, and passing the flow's verification, stands in for a key. */
@Controller()
@ApiExcludeController()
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
          await this.intake.noteTooLarge((params as { token: string }).token, method);
      });
  }

  @All(ROUTE)
  @Needs('nothing')
  @RouteConfig({ limitSetting: 'HOOKYARD_MAX_EVENT_BYTES' })
  async receive(
    @Param('token') token: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { status, body } = await this.intake.receive(token, request);
    void reply.code(status).send(body);
  }
}
