import type { Service } from '@hookyard/service';
import { Module } from '@nestjs/common';
import { DeliveriesController } from './deliveries/deliveries.controller.js';
import { Deliveries } from './deliveries/deliveries.js';
import { DocumentsController } from './documents/documents.controller.js';
import { Documents } from './documents/documents.js';
import { migrations } from './migrations.js';
import { LogConsumer } from './projection/log.consumer.js';
import { RejectionsController } from './rejections/rejections.controller.js';
import { Rejections } from './rejections/rejections.js';

@Module({
  controllers: [LogConsumer, DocumentsController, DeliveriesController, RejectionsController],
  providers: [Documents, Deliveries, Rejections],
})
class AuditModule {}

export const audit: Service = { name: 'audit', module: AuditModule, migrations };
